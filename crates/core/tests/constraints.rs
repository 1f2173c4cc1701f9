#![cfg(test)]

use exercise_core::constraints::check;
use exercise_core::exercise::{Exercise, Files};
use exercise_core::result::ConstraintResult;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::{Value, json};

fn judge_files(constraint: Value, files: &[(&str, &str)]) -> ConstraintResult {
    let exercise = Exercise::from_value(json!({"id": "x", "constraints": [constraint]})).unwrap();
    assert_eq!(exercise.code_problems(), []);
    let files: Files = files.iter().map(|&(path, code)| (path.into(), code.into())).collect();
    check(&exercise, &files).remove(0)
}

fn judge(kind: &str, target: impl Into<Value>, value: impl Into<Value>, code: &str) -> ConstraintResult {
    judge_files(json!({"type": kind, "target": target.into(), "value": value.into()}), &[("main.py", code)])
}

#[track_caller]
fn sorts(
    kind: &str,
    target: impl Into<Value> + Clone,
    value: impl Into<Value> + Clone,
    kept: &[&str],
    broken: &[&str],
) {
    for (codes, passed) in [(kept, true), (broken, false)] {
        for code in codes {
            assert_eq!(judge(kind, target.clone(), value.clone(), code).passed, passed, "{code}");
        }
    }
}

#[test]
fn each_target_counts_what_it_should() {
    for (target, count, code) in [
        ("if", 3, "if a: pass\nelif b: pass\nx = 1 if a else [y for y in z if y]"),
        ("for", 3, "for a in b: pass\n[x for y in z for x in y]"),
        ("while", 1, "while a: pass"),
        ("loop", 2, "while a:\n  for b in c: pass"),
        ("function", 2, "def f():\n  async def g(): pass\nh = lambda: 1"),
        ("class", 1, "class A: pass"),
        ("import", 3, "import a, b\nfrom c import d\n__import__('e')"),
        ("comprehension", 3, "[a for a in b], {a: 1 for a in b}, sum(a for a in b)"),
        ("try", 1, "try: pass\nexcept A: pass\nexcept B: pass"),
        ("recursion", 2, "def a(): b(); b()\ndef b(): a(); c()\ndef c(): pass"),
        ("docstring", 1, "def f():\n  'yes'\n  'no'"),
        ("break", 1, "while a: break\nbreakfast = 1"),
        ("print", 2, "print(f'{print(1)} print')"),
        ("print()", 2, "say = print\nsay(1)\nprint(2)"),
        (".append()", 1, "a.append(1)\nappend(2)"),
        ("+=", 1, "a += 1 + 2"),
    ] {
        let code = format!("{code}\n# {target} x\ntext = '{target} x'");
        sorts("max", target, count, &[&code], &[]);
        sorts("min", target, count, &[&code], &[]);
        sorts("max", target, count - 1, &[], &[&code]);
        sorts("min", target, count + 1, &[], &[&code]);
    }
}

#[test]
fn a_list_of_targets_is_counted_together_and_the_excess_is_pointed_at() {
    let result = judge("max", json!(["for", "while"]), 2, "for a in b: pass\nwhile a: pass\n\nfor a in b: pass");
    assert_eq!((result.passed, result.line), (false, Some(4)));
    assert_eq!(result.message.unwrap(), "Use of `for`, `while`: at most 2.");
}

#[test]
fn recursion_is_a_cycle_of_calls() {
    let recursive = [
        "def f(n): return f(n - 1)",
        "def even(n): return odd(n)\ndef odd(n): return even(n)",
        "def f(n):\n  def go(k): return go(k)\n  return go(n)",
        "def f(n):\n  again = f\n  return again(n)",
        "f = lambda n: f(n)",
        "def flat(xs): return list(map(flat, xs))",
        "def f(xs): return sum(f(x) for x in xs)",
        "def f(xs): return max(xs, key=lambda x: f(x))",
        "def sum(xs): return xs[0] + sum(xs[1:])",
        "class A:\n  def f(self): self.f()",
        "class Node:\n  def __init__(self): self.left = None\n  def insert(self, x):\n    self.left = Node()\n    self.left.insert(x)",
        "class Tree:\n  def size(self): return sum(child.size() for child in self.children)",
        "class Tree:\n  def __init__(self, left): self.left = left\n  def size(self): return self.left.size()",
    ];
    let not_recursive = [
        "def helper(): pass\ndef f(): helper()\nf()\nf()",
        "def f():\n  'calls f()'\n  # f()",
        "def f(f): return f()",
        "def total(xs):\n  total = 0\n  return str(total)",
        "def f(): print(f, f.__name__)",
        "def sort(xs): xs.sort()",
        "import math\ndef sqrt(x): return math.sqrt(x)",
        "def f():\n  def f(): pass\n  f()",
        "def area(): pass\nclass A:\n  def area(self): return area()",
        "class Stack:\n  def __init__(self): self.items = []\n  def pop(self): return self.items.pop()",
        "class B(A):\n  def __init__(self): super().__init__()",
        "class Engine:\n  def start(self): pass\nclass Car:\n  def __init__(self): self.engine = Engine()\n  def start(self): self.engine.start()",
    ];
    sorts("required", "recursion", true, &recursive, &not_recursive);
    sorts("forbidden", "recursion", true, &not_recursive, &recursive);

    let either = ["class A:\n  def __init__(self, rest): self.rest = rest\n  def pop(self): return self.rest.pop()"];
    sorts("required", "recursion", true, &either, &[]);
    sorts("forbidden", "recursion", true, &either, &[]);
}

#[test]
fn a_forbidden_library_is_seen_under_any_name() {
    let kept = [
        "random_number = 4",
        "random = 4 # import random",
        "import randomly",
        "print('import random')",
        "from numpy import random",
    ];
    let broken = [
        "import random as r",
        "from random import choice",
        "import os, random",
        "def f():\n  from random import *",
        "__import__('random')",
        "load = __import__\nload('ran' + 'dom')",
        "from importlib import import_module as m\nm('random')",
        "import sys\nsys.modules['random']",
    ];
    sorts("forbidden", "library", "random", &kept, &broken);
    sorts("forbidden", "import", "import random", &kept, &broken);
    sorts("required", "anything", "import math", &["from math import pi"], &["# import math", "math = 1"]);
    sorts(
        "forbidden",
        "library",
        "math.sqrt",
        &["import math\nmath.pi"],
        &["import math as m\nm.sqrt(1)", "from math import *\nsqrt(2)"],
    );
}

#[test]
fn a_forbidden_builtin_is_seen_through_aliases_and_not_confused_with_the_learners_names() {
    let kept = [
        "def sum(xs): pass\nsum([])",
        "def f():\n  sum = 0\n  return sum",
        "sum = 0\nprint(sum)",
        "a.sum()",
        "f(sum=1)",
        "[sum for sum in xs]",
        "summary = 'sum()'",
    ];
    let broken = [
        "sum(xs)",
        "s = sum",
        "map(sum, xs)",
        "sum = sum(xs)",
        "def f(sum=sum): pass",
        "def unused(): return sum([])",
        "def f(sum): pass\ndef g(): sum([])",
        "import builtins as b\nb.sum(xs)",
        "from builtins import sum as s\ns(xs)",
        "getattr(__builtins__, 'sum')",
        "class A:\n  def sum(self): return sum([])",
        "ｓum(xs)",
    ];
    for target in ["call", "builtin", "function"] {
        sorts("forbidden", target, "sum", &kept, &broken);
    }
    sorts("forbidden", "code", "sum(", &kept, &broken);
}

#[test]
fn calls_and_methods_are_found_by_name() {
    let counter = "class A:\n  def __init__(self): self.count = 0\n  def get(self): return self.count\n";
    sorts("forbidden", "method", "count", &[counter], &[&format!("{counter}xs.count(1)")]);
    sorts("forbidden", "method", "join", &["import os\nos.path.join(a)"], &["from data import GAP\nGAP.join(a)"]);
    sorts("required", "method", "readline", &["import sys\nsys.stdin.readline()"], &[]);
    sorts(
        "forbidden",
        "method",
        "sort",
        &["sort(xs)", "xs.sorted()"],
        &["xs.sort()", "s = xs.sort", "list.sort(xs)", "getattr(xs, 'sort')()", "a.b.c.sort()", "f().sort()"],
    );
    sorts(
        "required",
        "call",
        "random.choice",
        &["from random import choice as c\nc(xs)"],
        &["import random\nrandom.choice", "choice(xs)"],
    );
    sorts("required", "call", "helper", &["def helper(): pass\nhelper()"], &["def helper(): pass"]);
    sorts("forbidden", "code", "[::-1]", &["'[::-1]'", "a[::1]"], &["a[ : : -1]"]);
}

#[test]
fn an_allow_list_rejects_everything_else() {
    sorts(
        "allowed",
        "library",
        json!(["math", "os.path"]),
        &["import math", "from os import path", "import os\nos.path.join()", "from __future__ import annotations"],
        &["import mathx", "import os\nos.remove('x')", "from os import remove", "__import__(name)"],
    );
    sorts(
        "allowed",
        "builtin",
        json!(["len"]),
        &["def f(x: int) -> str: raise ValueError(len(x))", "max = 1\nlen(max)"],
        &["max(xs)", "m = min"],
    );
    let no_libraries = json!({"type": "allowed", "target": "import", "value": []});
    assert!(judge_files(no_libraries, &[("main.py", "import shapes"), ("shapes.py", "")]).passed);
}

#[test]
fn required_definitions_and_docstrings_must_all_be_there() {
    sorts(
        "required",
        "function",
        json!(["a", "b"]),
        &["def a(): pass\ndef b(): pass"],
        &["def a(): b()", "def a(): pass\nb = 1"],
    );
    sorts(
        "required",
        "docstring",
        true,
        &["class A:\n  'Yes.'\n  def __init__(self): pass"],
        &["def a(): 'Yes.'\ndef b(): ' '", ""],
    );
    sorts("required", "docstring", "a", &["def a(): 'Yes.'\ndef b(): pass"], &["def a(): pass", "def b(): 'Yes.'"]);
}

#[test]
fn a_violation_gives_its_file_its_line_and_the_authors_message() {
    let rule = json!({"type": "forbidden", "target": "while", "message": {"de": "Nein.", "en": "No."}});
    let result =
        judge_files(rule.clone(), &[("a.py", ""), ("b.py", "\r\nwhile x: pass"), ("notes.txt", "while x: pass")]);
    assert_eq!(json!([result.message, result.line, result.places]), json!(["No.", 2, [{"file": "b.py", "line": 2}]]));
    assert_eq!(judge_files(rule, &[("a.py", "")]).message, None);
}

#[test]
fn code_that_cannot_be_read_hides_nothing() {
    sorts(
        "forbidden",
        "while",
        true,
        &["x = = 1"],
        &["x = = 1\nwhile x: pass", &format!("x = 1{}", "+1".repeat(5000))],
    );
}

#[test]
fn long_chains_of_aliases_and_calls_do_not_overflow_the_stack() {
    let aliases: String =
        (0..5000).map(|n| format!("def f{n}(): a{}(); f{}()\na{n} = a{}\n", n, (n + 1) % 5000, n + 1)).collect();
    let judged =
        std::thread::Builder::new().stack_size(1 << 20).spawn(move || judge("min", "recursion", 5000, &aliases));
    assert!(judged.unwrap().join().unwrap().passed);
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn nothing_in_a_comment_or_string_counts(text in r"(if |for |while |import random|sorted\(|def f\(\): f\(\)|[ a-z:()]){0,12}") {
        let code = format!("# {text}\nx = '{text}'\ny = f\"{text}{{x}}\"");
        let targets = json!(["if", "loop", "import", "sorted", "function", "recursion"]);
        prop_assert!(judge("forbidden", targets, true, &code).passed);
    }

    #[test]
    fn any_soup_of_tokens_is_judged(code in r"(def |class |lambda |import |from |global |nonlocal |for |in |f|é|self|[().,:=*\[\]'\n ]){0,40}") {
        prop_assert!(judge("max", json!(["recursion", "f()", ".f()"]), 1000, &code).passed);
    }
}

#[test]
fn a_module_beside_the_entry_file_is_the_exercises_own() {
    let constraint = json!({"type": "allowed", "target": "library", "value": ["math"]});
    let exercise = json!({"id": "x", "entryFile": "src/main.py", "constraints": [constraint]});
    let files =
        [("src/main.py", "import helper"), ("src/helper.py", "")].map(|(path, code)| (path.into(), code.into()));
    assert!(check(&Exercise::from_value(exercise).unwrap(), &files.into())[0].passed);
}

#[test]
fn a_near_miss_of_a_target_is_the_authors_mistake() {
    for (target, meant) in [("loops", "`loop`?"), ("Classes", "`class`?"), ("While", "`while`?")] {
        let exercise =
            Exercise::from_value(json!({"id": "x", "constraints": [{"type": "forbidden", "target": target}]}));
        assert!(exercise.unwrap().code_problems()[0].message.ends_with(meant));
    }
}
