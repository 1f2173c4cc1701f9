// Reloads the preview when `python-exercise serve` says that its files changed.

const revision = new URL(import.meta.url).search.slice(1);
new WebSocket(`ws://${location.host}/${revision}`).onmessage = () => location.reload();
