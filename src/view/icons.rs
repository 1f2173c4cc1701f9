//! Strokes on a 16 by 16 grid. An icon always stands beside words, or in a labelled button.

use leptos::prelude::*;

#[derive(Clone, Copy)]
pub struct Icon(&'static str);

pub const TICK: Icon = Icon("M3 8.5l3.5 3.5L13 4.5");
pub const CROSS: Icon = Icon("M4 4l8 8M12 4l-8 8");
pub const DASH: Icon = Icon("M4 8h8");
pub const HALF: Icon = Icon("M8 2a6 6 0 1 0 0 12A6 6 0 0 0 8 2v12M9.5 3v10M11 3.5v9M12.5 5v6");
pub const ALERT: Icon = Icon("M8 3v6M8 12.5v.01");
pub const BUSY: Icon = Icon("M8 2a6 6 0 1 1-6 6");
pub const PLAY: Icon = Icon("M4.5 3v10l8-5z");
pub const STOP: Icon = Icon("M4 4h8v8H4z");
pub const RESET: Icon = Icon("M2.5 2.5v3.5H6M2.8 6A5.5 5.5 0 1 1 2.8 10");
pub const BULB: Icon = Icon("M6.5 14.5h3M6 12v-1.5a4.5 4.5 0 1 1 4 0V12z");
pub const MORE: Icon = Icon("M3 7.5v1M8 7.5v1M13 7.5v1");
pub const CLOCK: Icon = Icon("M8 2a6 6 0 1 0 0 12A6 6 0 0 0 8 2M8 5v3l2 1.5");
pub const LOCK: Icon = Icon("M3.5 7h9v7h-9zM5.5 7V4.5a2.5 2.5 0 0 1 5 0V7");
pub const STEPS: Icon = Icon("M2 3.5h4V8h4v4.5h4");
pub const SEARCH: Icon = Icon("M7 2.5a4.5 4.5 0 1 0 0 9 4.5 4.5 0 0 0 0-9M10.5 10.5L14 14");
pub const DOWNLOAD: Icon = Icon("M8 2v8M4.5 7L8 10.5 11.5 7M3 13.5h10");
pub const OPEN: Icon = Icon("M2 3.5h4l1.5 2H14V13H2z");
pub const FIRST: Icon = Icon("M4 3.5v9M12 3.5L7.5 8l4.5 4.5");
pub const BACK: Icon = Icon("M10 3.5L5.5 8l4.5 4.5");
pub const FORWARD: Icon = Icon("M6 3.5L10.5 8 6 12.5");
pub const LAST: Icon = Icon("M12 3.5v9M4 3.5L8.5 8 4 12.5");

impl Icon {
    pub fn view(self) -> AnyView {
        view! { <svg class="icon" viewBox="0 0 16 16" aria-hidden="true"><path d=self.0 /></svg> }.into_any()
    }
}
