// What every benchmark page does: run the measurement that its URL names, report, and move on.

export const sleep = (milliseconds) => new Promise((wake) => setTimeout(wake, milliseconds));

export async function until(find) {
  for (;;) {
    const found = find();
    if (found) return found;
    await sleep(4);
  }
}

export async function time(work) {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

/** The median of several runs, after `rehearsals` and a pause for the browser's optimising compiler. */
export async function warm(work, { runs = 9, rehearsals = 2 } = {}) {
  for (let done = 0; done < rehearsals; done++) await work();
  await sleep(3000);
  const times = [];
  while (times.length < runs) times.push(await time(work));
  return times.sort((a, b) => a - b)[runs >> 1];
}

/** Resolves to the time that `work` took, and the longest that the page's thread was held meanwhile. */
export async function timeWithBlocks(work) {
  let [last, longest] = [performance.now(), 0];
  const ticker = setInterval(() => {
    longest = Math.max(longest, performance.now() - last);
    last = performance.now();
  }, 4);
  const milliseconds = await time(work);
  await sleep(300);
  clearInterval(ticker);
  return [milliseconds, longest];
}

export function expect(holds, what) {
  if (!holds) throw new Error(`wrong result: ${JSON.stringify(what).slice(0, 500)}`);
}

export async function measure(measurements) {
  const query = new URLSearchParams(location.search);
  const run = async () => ({ value: await measurements[query.get("measure")](Number(query.get("size"))) });
  const giveUp = sleep(60_000).then(() => ({ error: "no result in a minute" }));
  const result = await Promise.race([run(), giveUp]).catch((error) => ({ error: String(error) }));
  location.replace(await (await fetch("/result", { method: "POST", body: JSON.stringify(result) })).text());
}

export const source = async (name) => (await fetch(`./${name}`)).text();
