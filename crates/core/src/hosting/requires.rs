//! Finds the `requires` that no learner could ever meet.

use std::collections::BTreeMap;

use petgraph::algo::kosaraju_scc;
use petgraph::graph::{DiGraph, NodeIndex};

use super::Listing;
use crate::exercise::nearest_name;

/// An author's mistake. The exercises that it touches stay open.
#[derive(Debug, PartialEq)]
pub struct RequirementFault {
    pub exercises: Vec<String>,
    pub message: String,
}

/// `is_complete` says that these are all the exercises, so that any other id is a mistake.
pub fn requirement_faults(listings: &[&Listing], is_complete: bool) -> Vec<RequirementFault> {
    let mut faults = Vec::new();
    let mut graph = DiGraph::<&Listing, ()>::new();
    let mut nodes = BTreeMap::<&str, NodeIndex>::new();
    let about = |id: &str, message| RequirementFault { exercises: vec![id.into()], message };
    for listing @ Listing { id, .. } in listings {
        if nodes.insert(id, graph.add_node(listing)).is_some() {
            faults.push(about(id, format!("Two exercises have the id `{id}`. Give each its own.")));
        }
    }
    for (&id, &node) in &nodes {
        let listing = graph[node];
        for required in &listing.requires {
            let problem = match nodes.get(required.as_str()) {
                Some(&other) if graph[other].graded => {
                    graph.update_edge(node, other, ());
                    continue;
                }
                Some(_) => "which has no tests and so cannot be solved.".into(),
                None if !is_complete => continue,
                None => {
                    let guess = nearest_name(required, nodes.keys().copied().filter(|id| *id != listing.id));
                    let guess = guess.map(|name| format!(" Did you mean `{name}`?")).unwrap_or_default();
                    format!("which is not in this workbook.{guess}")
                }
            };
            faults.push(about(id, format!("`{id}` requires `{required}`, {problem}")));
        }
    }
    for mut circle in kosaraju_scc(&graph) {
        circle.sort();
        let exercises: Vec<String> = circle.iter().map(|&node| graph[node].id.clone()).collect();
        let names = exercises.join("`, `");
        let message = match circle[..] {
            [only] if graph.contains_edge(only, only) => format!("`{names}` requires itself."),
            [_] => continue,
            _ => format!("`{names}` require one another in a cycle. Remove one `requires`."),
        };
        faults.push(RequirementFault { exercises, message });
    }
    faults
}
