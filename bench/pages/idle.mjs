import { measure, sleep } from "./shared.mjs";

// Lets the last page's workers and compiler threads end.
measure({ rest: () => sleep(1000) });
