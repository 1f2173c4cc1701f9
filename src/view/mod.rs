//! Draws the model.

use std::any::Any;
use std::rc::Rc;

use leptos::prelude::*;
use web_sys::HtmlElement;

use crate::model::Model;

pub fn mount(parent: HtmlElement, model: Rc<Model>) -> Box<dyn Any> {
    Box::new(mount_to(parent, move || {
        let model = StoredValue::new_local(model);
        view! { <slot name="title" /> <slot /> <pre>{move || model.get_value().code()}</pre> }
    }))
}
