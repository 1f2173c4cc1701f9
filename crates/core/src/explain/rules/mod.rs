//! One small function for each mistake.
//!
//! To add a rule, write its function, list it in [`ALL`], put its sentence in each language's
//! `explanations.ftl`, and give it an example in `explain/tests/examples.txt`. A rule states only
//! what the evidence proves; the rest it asks, or calls likely.

mod answers;
mod calls;
mod limits;
mod lookups;
mod names;
mod syntax;
mod types;
mod values;

use super::case::Case;
use crate::phrase::Phrase;

type Rule = fn(&Case) -> Option<Phrase>;

/// The first rule that fits wins, so narrow ones come before wide ones.
pub const ALL: &[Rule] = &[
    limits::endless_recursion,
    limits::endless_while,
    limits::too_slow,
    limits::out_of_memory,
    syntax::unclosed_string,
    syntax::unclosed_bracket,
    syntax::stray_bracket,
    syntax::missing_indent,
    syntax::uneven_indent,
    syntax::foreign_syntax,
    syntax::else_with_condition,
    syntax::missing_colon,
    syntax::stray_else,
    syntax::assignment_as_condition,
    syntax::assignment_backwards,
    syntax::keyword_as_name,
    syntax::misspelt_keyword,
    syntax::print_without_parentheses,
    syntax::missing_comma,
    syntax::return_outside_function,
    syntax::jump_outside_loop,
    syntax::digit_before_name,
    names::wanted_name_nested,
    names::wanted_name_misspelt,
    names::wanted_name_missing,
    names::foreign_name,
    names::missing_import,
    names::missing_self,
    names::defined_later,
    names::misspelt_name,
    names::method_as_function,
    names::local_to_another_function,
    names::not_a_parameter,
    names::undefined_name,
    names::loop_never_ran,
    names::global_assigned_locally,
    names::assignment_skipped,
    names::misspelt_local,
    names::no_starting_value,
    names::unknown_module,
    calls::result_of_in_place_method,
    calls::result_of_function_without_return,
    types::none_as_value,
    calls::brackets_for_call,
    calls::function_not_called,
    calls::shadowed_function,
    calls::not_a_function,
    calls::too_many_arguments,
    calls::missing_arguments,
    lookups::index_is_length,
    lookups::index_into_empty,
    lookups::index_into_shrunk,
    lookups::index_looks_ahead,
    lookups::index_past_end,
    lookups::empty_collection,
    lookups::index_out_of_range,
    lookups::index_not_whole,
    lookups::missing_key,
    lookups::missing_item,
    lookups::missing_file,
    lookups::list_method_on_tuple,
    lookups::missing_attribute,
    types::loop_over_number,
    types::loop_over_type,
    types::item_added_to_list,
    types::item_added_to_tuple,
    types::text_with_number,
    types::mismatched_operands,
    types::not_a_collection,
    types::not_a_whole_number,
    types::immutable_changed,
    types::unhashable_key,
    types::join_of_numbers,
    values::division_by_zero,
    values::text_is_not_a_number,
    values::input_on_import,
    values::unpacking_mismatch,
    values::resized_while_looping,
    answers::nothing_returned,
    answers::in_place_result_returned,
    answers::return_not_reached,
    answers::function_returned,
    answers::text_returned_for_value,
    answers::wrong_collection_returned,
    answers::removal_while_looping,
    answers::return_in_first_pass,
];
