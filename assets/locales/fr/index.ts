import element from "./element.ftl" with { type: "text" };
import explanations from "./explanations.ftl" with { type: "text" };
import grader from "./grader.ftl" with { type: "text" };
import rules from "./rules.ftl" with { type: "text" };

export default [element, explanations, grader, rules];
