import { test } from "./support/fixtures.mjs";
import { readFileSync } from "node:fs";
import { tag, DOUBLE } from "./support/learner.mjs";
function createEngine() { return { release(){}, start(json, on) { const t = JSON.parse(json); const tell = p => on(JSON.stringify(p)); const tick = () => new Promise(r => { const c = new MessageChannel(); c.port1.onmessage = r; c.port2.postMessage(0); });
 return { stop(){}, answer(){}, outcome: (async () => {
  if (t.action.type === "prepare") return JSON.stringify({type:"ready",error:null});
  if (t.action.type === "run") { let all=""; for (let i=0;i<64;i++){ const text = window.unit.repeat(32768/window.unit.length); all+=text; tell({type:"output",stream:"stdout",text}); await new Promise(r=>setTimeout(r,10)); } return JSON.stringify({type:"ran",result:{stdout:all,stderr:"",error:null}}); }
  const tests = Array.from({length: window.N}, (_, i) => ({name:"t"+i,hidden:false,weight:1,status:i%2?"passed":"failed",message:i%2?null:"assert 1 == 2",durationMs:1.5, ...(i%2?{}:{comparison:{call:"f(1)",input:null,expected:"1",actual:"2",diff:[]}})}));
  tell({type:"started"}); tell({type:"planned",tests:tests.map(x=>({name:x.name,hidden:false,weight:1,points:[],file:null}))});
  for (const [index,test] of tests.entries()) { tell({type:"tested",index,test}); if (index%5==0) await tick(); }
  return JSON.stringify({type:"checked",result:{exerciseId:"double",grade:"PARTIALLY_CORRECT",score:.5,code:"",tests,constraints:[],feedback:[],stdout:"",stderr:"",error:null}});
 })() } } } }
test("perf", async ({ page, site, open, context }) => {
  site.routes.set("/engine.js", `export ${createEngine}`);
  site.routes.set("/python-exercise.js", readFileSync("/tmp/elsz/all.js"));
  site.routes.set("/element.wasm", (_, r) => { r.setHeader("Content-Type","application/wasm"); r.end(readFileSync("/tmp/elsz/opt.wasm")); });
  const cdp = await context.newCDPSession(page); await cdp.send("Performance.enable", {timeDomain:"threadTicks"});
  const cpu = async () => (await cdp.send("Performance.getMetrics")).metrics.find(m=>m.name==="TaskDuration").value*1000;
  const ex = {...DOUBLE, instructions:"Write `double(n)`.\n\n- It returns **twice** n.\n- Done."};
  for (const n of [1,1,50]) { await open(Array.from({length:n},(_, i)=>tag({...ex,id:"e"+i})).join("")); await page.waitForFunction(()=>document.querySelector("python-exercise").shadowRoot?.querySelector(".cm-content")); console.log(n, "exercises: wall", await page.evaluate(()=>performance.now()), "cpu", await cpu()); }
  await open(tag(ex)); await page.locator(".cm-content").waitFor();
  await page.evaluate(()=>{ window.el=document.querySelector("python-exercise"); window.long=[]; new PerformanceObserver(l=>long.push(...l.getEntries().map(e=>e.duration))).observe({type:"longtask"}); });
  const m = async (name, f, arg) => { const a = await cpu(); const r = await page.evaluate(f, arg); await page.waitForTimeout(400); console.log(name, r, "cpu", Math.round(await cpu()-a), "long", await page.evaluate(()=>long.splice(0))); };
  for (const _ of [1,2]) await m("500 checks", async()=>{ window.N=20; const t=performance.now(); for(let i=0;i<500;i++){ el.value="x="+i; await el.check(); } return (performance.now()-t)/500; });
  await m("2000 tests", async()=>{ window.N=2000; await el.check(); });
  for (const unit of ["tick 12\n","x"]) await m("2MB "+JSON.stringify(unit), async(u)=>{ window.unit=u; await el.run(); }, unit);
});
