//! Authors' Markdown as HTML that is safe to put in a page.

use pulldown_cmark::{Alignment, Event, HeadingLevel, Options, Parser, Tag, TagEnd, html};

/// An exercise's title is a second-level heading, so its text starts one below.
const TOP_HEADING: usize = 3;

/// Raw HTML, and links that could run a script, stay text. `resolve` rewrites each address.
pub fn to_html(markdown: &str, resolve: &dyn Fn(&str) -> String) -> String {
    let source = markdown.trim_start_matches('\u{feff}');
    let mut events = Parser::new_ext(source, Options::ENABLE_TABLES | Options::ENABLE_STRIKETHROUGH).into_offset_iter();
    let mut headings = Headings::default();
    let mut safe = Vec::new();
    while let Some((mut event, range)) = events.next() {
        match &mut event {
            Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) if is_safe(dest_url) => {
                // The HTML writer puts `mailto:` before a bare address itself.
                if !source[range].starts_with('<') {
                    *dest_url = resolve(dest_url).into();
                }
            }
            Event::Start(Tag::Link { .. } | Tag::Image { .. }) => {
                skip_to_end(&mut events.by_ref().map(|(event, _)| event));
                event = Event::Text(source[range].into());
            }
            Event::Html(text) | Event::InlineHtml(text) => event = Event::Text(text.clone()),
            Event::Start(Tag::HtmlBlock) => event = Event::Start(Tag::Paragraph),
            Event::End(TagEnd::HtmlBlock) => event = Event::End(TagEnd::Paragraph),
            // Alignment is written as a `style` attribute, which a strict page refuses.
            Event::Start(Tag::Table(columns)) => columns.fill(Alignment::None),
            Event::Start(Tag::Heading { level, .. }) => *level = headings.open(*level),
            Event::End(TagEnd::Heading(level)) => *level = headings.current(),
            _ => {}
        }
        safe.push(event);
    }
    let mut output = String::new();
    html::push_html(&mut output, safe.into_iter());
    output
}

/// The author's levels of the headings that enclose the current place.
#[derive(Default)]
struct Headings(Vec<HeadingLevel>);

impl Headings {
    fn open(&mut self, level: HeadingLevel) -> HeadingLevel {
        self.0.retain(|outer| *outer < level);
        self.0.push(level);
        self.current()
    }

    fn current(&self) -> HeadingLevel {
        HeadingLevel::try_from(TOP_HEADING + self.0.len() - 1).unwrap_or(HeadingLevel::H6)
    }
}

fn skip_to_end<'a>(events: &mut impl Iterator<Item = Event<'a>>) {
    let mut depth = 1;
    while depth > 0 {
        match events.next() {
            Some(Event::Start(_)) => depth += 1,
            Some(Event::End(_)) => depth -= 1,
            Some(_) => {}
            None => return,
        }
    }
}

fn is_safe(address: &str) -> bool {
    const ALLOWED: [&str; 7] =
        ["http:", "https:", "mailto:", "data:image/png", "data:image/jpeg", "data:image/gif", "data:image/webp"];
    let has_scheme = address.split(['/', '?', '#']).next().is_some_and(|start| start.contains(':'));
    let starts_with =
        |prefix: &&str| address.get(..prefix.len()).is_some_and(|start| start.eq_ignore_ascii_case(prefix));
    !has_scheme || ALLOWED.iter().any(starts_with)
}

#[cfg(test)]
mod tests {
    fn render(markdown: &str) -> String {
        super::to_html(markdown, &|address| address.replace("./", "/base/"))
    }

    #[test]
    fn raw_html_stays_text() {
        assert_eq!(render("a <b onclick=x>"), "<p>a &lt;b onclick=x&gt;</p>\n");
        assert_eq!(render("<script>x</script>"), "<p>&lt;script&gt;x&lt;/script&gt;</p>\n");
    }

    #[test]
    fn links_that_could_run_a_script_stay_text() {
        for link in [
            "[*a*](javascript:x)",
            "[a](JaVa&#9;script&colon;x)",
            "<javascript:x>",
            "![a](data:image/svg+xml,x)",
            "[![a](b.png)](vbscript:x)",
            "[a][b]\n\n[b]: javascript:x",
        ] {
            let html = render(link);
            assert_eq!(html.matches('<').count(), 2, "{link} became {html}");
        }
    }

    #[test]
    fn ordinary_addresses_are_resolved() {
        assert_eq!(render("[a](./b:c)"), "<p><a href=\"/base/b:c\">a</a></p>\n");
        assert_eq!(render("![a](HTTPS://b/c.png)"), "<p><img src=\"HTTPS://b/c.png\" alt=\"a\" /></p>\n");
    }

    #[test]
    fn headings_nest_below_the_title_without_gaps() {
        assert_eq!(render("# a\n### b\n# c"), "<h3>a</h3>\n<h4>b</h4>\n<h3>c</h3>\n");
    }

    #[test]
    fn tables_have_no_style_attribute() {
        let html = render("|a|\n|-:|\n|1|");
        assert!(html.contains("<td>1</td>"), "{html}");
    }
}
