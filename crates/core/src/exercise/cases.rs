//! Tables of cases.

use super::{Case, ListedTest, Test, Text};
use crate::compare::Value;

impl Case {
    /// `index` is the row's, from 0.
    pub(super) fn id_at(&self, index: usize) -> String {
        self.id.clone().unwrap_or_else(|| (index + 1).to_string())
    }

    /// A value in either of its forms replaces both of the table's.
    pub(super) fn laid_over(&self, table: Test) -> Test {
        let row = self.clone();
        let (args, args_literal) = match (row.args, row.args_literal) {
            (None, None) => (table.args, table.args_literal),
            own => own,
        };
        let (expected_result, expected_literal) = match (row.expected_result, row.expected_literal) {
            (None, None) => (table.expected_result, table.expected_literal),
            own => own,
        };
        Test {
            weight: row.weight.or(table.weight),
            hint: row.hint.or(table.hint),
            input: row.input.or(table.input),
            expected_output: row.expected_output.or(table.expected_output),
            expected_type: row.expected_type.or(table.expected_type),
            tolerance: row.tolerance.or(table.tolerance),
            args,
            args_literal,
            expected_result,
            expected_literal,
            ..table
        }
    }

    /// Python that sets the row's variables.
    fn assignments(&self) -> String {
        let variables = self.variables.iter().flatten();
        variables.map(|(name, value)| format!("{name} = {}\n", Value::from(value))).collect()
    }
}

impl ListedTest<'_> {
    /// The test itself, or a test for each row of its table, each with its path in the exercise.
    pub fn expand(&self) -> Vec<(String, Test)> {
        let mut table = self.test.clone();
        let Some(cases) = table.cases.take() else { return vec![(self.path(), table)] };
        let name = table.name.take().or_else(|| table.function_name.clone().map(Text::from));
        let name = name.unwrap_or_else(|| self.path().into());
        let rows = cases.iter().enumerate().map(|(index, case)| {
            let mut test = case.laid_over(table.clone());
            test.name = Some(name.followed_by(&format!("[{}]", case.id_at(index))));
            test.code = test.code.map(|code| case.assignments() + &code);
            (format!("{}.cases[{index}]", self.path()), test)
        });
        rows.collect()
    }
}
