//! The comments with which a TMC author keeps starter, solution and hidden tests in one file.

use ruff_python_ast::Stmt;
use ruff_text_size::Ranged;

use crate::python::Module;

#[derive(Clone, Copy, PartialEq)]
enum Part {
    Shared,
    Marker,
    Solution,
    Stub,
    Hidden,
}

/// A file's lines, each with the versions of the file that it belongs to.
pub struct Marked {
    lines: Vec<(Part, String)>,
    pub is_solution_file: bool,
    pub is_hidden_file: bool,
}

impl Marked {
    pub fn new(source: &str) -> Self {
        let mut marked = Self { lines: Vec::new(), is_solution_file: false, is_hidden_file: false };
        let (mut in_solution, mut in_hidden) = (false, false);
        for line in source.split_inclusive('\n') {
            let code = line.trim_start();
            let comment = code.strip_prefix('#').unwrap_or_default().trim_start_matches([' ', '\t']);
            if let Some(stub) = comment.strip_prefix("STUB:") {
                let indent = &line[..line.len() - code.len()];
                marked.lines.push((Part::Stub, format!("{indent}{}", stub.trim_start_matches([' ', '\t']))));
                continue;
            }
            let mut part = Part::Marker;
            match comment.split_whitespace().collect::<Vec<_>>()[..] {
                [edge @ ("BEGIN" | "END"), "SOLUTION"] => in_solution = edge == "BEGIN",
                [edge @ ("BEGIN" | "END"), "HIDDEN"] => in_hidden = edge == "BEGIN",
                ["SOLUTION", "FILE"] => marked.is_solution_file = true,
                ["HIDDEN", "FILE"] => marked.is_hidden_file = true,
                _ if in_hidden => part = Part::Hidden,
                _ if in_solution => part = Part::Solution,
                _ => part = Part::Shared,
            }
            marked.lines.push((part, line.into()));
        }
        marked
    }

    fn has(&self, wanted: Part) -> bool {
        self.lines.iter().any(|(part, _)| *part == wanted)
    }

    fn joined(&self, wanted: &[Part]) -> String {
        self.lines.iter().filter(|(part, _)| wanted.contains(part)).map(|(_, line)| line.as_str()).collect()
    }

    pub fn has_solution(&self) -> bool {
        self.is_solution_file || self.has(Part::Solution) || self.has(Part::Stub)
    }

    pub fn starter(&self) -> String {
        self.joined(&[Part::Shared, Part::Stub])
    }

    pub fn solution(&self) -> String {
        self.joined(&[Part::Shared, Part::Solution, Part::Hidden])
    }

    /// The suite without its hidden lines.
    pub fn visible_cases(&self) -> String {
        self.joined(&[Part::Shared, Part::Solution])
    }

    /// The suite without the cases that have no hidden line, so that those count once.
    pub fn hidden_cases(&self) -> Option<String> {
        if !self.has(Part::Hidden) {
            return None;
        }
        let source: String =
            self.lines.iter().map(|(part, line)| if *part == Part::Stub { "\n" } else { line }).collect();
        let Ok(module) = Module::parse(&source) else {
            return Some(source);
        };
        let members = module.body().iter().flat_map(|statement| match statement {
            Stmt::ClassDef(class) => &class.body[..],
            other => std::slice::from_ref(other),
        });
        let (mut kept, mut copied, mut has_hidden_case) = (String::new(), 0, false);
        for case in members.filter_map(Stmt::as_function_def_stmt).filter(|function| function.name.starts_with("test"))
        {
            let (first, last) = (module.lines.line(case.start()) as usize, module.lines.line(case.end()) as usize);
            if self.lines[first - 1..last].iter().all(|(part, _)| *part != Part::Hidden) {
                kept += &format!("{}pass{}", &source[copied..case.start().to_usize()], "\n".repeat(last - first));
                copied = case.end().to_usize();
            } else {
                has_hidden_case = true;
            }
        }
        // Hidden lines that are in no case are data or set-up for them all.
        Some(if has_hidden_case { kept + &source[copied..] } else { source.clone() })
    }
}
