// The command line's page. On each socket it hears an exercise and a task, a line of JSON each, and
// answers with the outcome's JSON. An empty message is a sign of life, and any other says why the engine failed.

import { loadEngine } from "../bridges/engine";

const HEARTBEAT_MS = 1000;

const settings = new URLSearchParams(location.search);
const jobs = Number(settings.get("jobs"));
const engine = loadEngine().then((loaded) => {
  loaded.setMaxWorkers(jobs);
  return loaded;
});

function openLane(): void {
  const socket = new WebSocket(new URL(`./${settings.get("page")}`, location.href.replace("http", "ws")));
  const fail = (cause: unknown): void => socket.send(`the engine failed: ${cause}`);
  let lastBeat = 0;
  const beat = (): void => {
    if (performance.now() - lastBeat < HEARTBEAT_MS) return;
    lastBeat = performance.now();
    socket.send("");
  };
  socket.onmessage = ({ data }: MessageEvent<string>) => {
    const [exercise = "", task = ""] = data.split("\n");
    engine.then((loaded) => loaded.start(exercise, task, beat).outcome).then((outcome) => socket.send(outcome), fail);
  };
  // After a trap in the engine, no outcome will come.
  addEventListener("error", ({ error }) => error instanceof WebAssembly.RuntimeError && fail(error));
  addEventListener("unhandledrejection", ({ reason }) => reason instanceof WebAssembly.RuntimeError && fail(reason));
}

for (let lane = 0; lane < jobs; lane += 1) openLane();
