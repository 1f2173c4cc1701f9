import { test, expect } from "./support/fixtures.mjs";
import { write, button } from "./support/learner.mjs";
test.use({viewport:{width:860,height:1500}, deviceScaleFactor: 1.5});
test("demo", async ({ page, site }) => {
  page.on("pageerror", e => console.log("ERR", e.message)); page.on("console", m => console.log("LOG", m.text()));
  await page.goto(site.origin + "/index.html"); await page.locator(".cm-content").first().waitFor();
  await page.screenshot({path:"/tmp/shots/demo.png", scale:"css"});
  const ex = id => page.locator(`python-exercise[src$="${id}.json"]`);
  let i = 0;
  for (const [id, code, b] of [["median","def median(numbers):\n    if not numbers:\n        raise ValueError(\"empty list\")\n    ordered = sorted(numbers)\n    middle = len(ordered) // 2\n    return ordered[middle]\n","Check"],["greeting","def Greet(name):\n    print(name)","Check"],["split-the-bill","a = input('Bill? ')\nprint(a + ' ')","Check"],["bank-account",null,"Check"],["digit-sum","def digit_sum(n):\n  return sum(int(d) for d in str(n))","Check"],["fizzbuzz","if x = 1\n  pass","Check"],["test-your-own",null,"Check"],["star","import turtle\nfor _ in range(5):\n    turtle.forward(100)\n    turtle.right(144)","Run"]]) {
    const e = ex(id); if (!await e.count()) continue; await e.scrollIntoViewIfNeeded(); if (code) await write(e, code); await button(e, b).click();
    await expect(e.getByRole("status")).toContainText(/orrect|Finished|could not|error/, {timeout:60000}); await page.mouse.move(0,0);
    await e.screenshot({path:`/tmp/shots/real-${i++}.png`, scale:"css"}); if (id=="median") await e.screenshot({path:"docs/screenshot.png", omitBackground:true});
  }
});
