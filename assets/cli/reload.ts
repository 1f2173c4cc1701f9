// Reloads the preview when `python-exercise serve` says that its files changed.

new WebSocket(`ws://${location.host}/changes`).onmessage = () => location.reload();
