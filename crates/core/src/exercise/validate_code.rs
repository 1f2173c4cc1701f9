//! Faults that take a Python or regular-expression parser to find.

use super::{Exercise, LearnerTests, Problem};
use crate::compare::{FunctionCheck, OutputCheck};
use crate::constraints::check_rule;
use crate::python::{Module, parse_expression};

impl Exercise {
    /// Faults in the literals, patterns and Python of an exercise that has no [`Self::problems`].
    pub fn code_problems(&self) -> Vec<Problem> {
        let mut problems = Vec::new();
        for (path, test) in self.tests().flat_map(|listed| listed.expand()) {
            let in_function = test.function_name.as_ref().and_then(|_| FunctionCheck::new(&test).err());
            let in_output = test.expected_output.as_ref().and_then(|_| OutputCheck::new(&test).err());
            let placed = |found: Problem| Problem::new(format!("{path}.{}", found.path), found.message);
            problems.extend(in_function.or(in_output).map(placed));
        }
        for (index, constraint) in self.constraints.iter().enumerate() {
            problems.extend(
                check_rule(constraint).err().map(|message| Problem::new(format!("constraints[{index}]"), message)),
            );
        }
        problems.extend(self.learner_tests.iter().flat_map(learner_test_problems));
        problems
    }
}

fn learner_test_problems(tests: &LearnerTests) -> Vec<Problem> {
    let cases = tests
        .required_cases
        .iter()
        .enumerate()
        .map(|(index, case)| (format!("learnerTests.requiredCases[{index}].when"), &case.when));
    let predicates = tests.valid.iter().map(|valid| ("learnerTests.valid".to_owned(), valid)).chain(cases);
    let in_predicates = predicates.filter_map(|(field, code)| match parse_expression(code.trim()) {
        Ok(expression) if expression.is_lambda_expr() => None,
        Ok(_) => Some((
            field,
            "write a lambda over the function's arguments, such as `lambda items: items == []`".to_owned(),
        )),
        Err(fault) => Some((field, fault.to_string())),
    });
    let in_implementations =
        tests.implementations().filter_map(|(path, code)| Some((path, Module::parse(code).err()?.to_string())));
    in_predicates.chain(in_implementations).map(|(path, message)| Problem::new(path, message)).collect()
}
