//! Worksheets and their key, as one HTML page to print.

mod question;

use html_escape::encode_text;

pub use self::question::{Question, answer};
use crate::domain::picture::Scene;

/// The page holds users' text, and keeps this policy when it is saved as a file.
const POLICY: &str = "default-src 'none'; style-src 'unsafe-inline'";
/// Text of more bytes than this is set smaller, so that its question still fits on one page.
const LONG: usize = 1500;

pub struct Page {
    title: String,
    html: String,
}

impl Page {
    pub fn new(title: &str, is_key: bool) -> Self {
        let (class, suffix) = if is_key {
            ("key", " (key)")
        } else {
            ("sheets", "")
        };
        let title = format!("{}{suffix}", encode_text(title));
        let html = format!(
            "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n\
             <meta http-equiv=\"Content-Security-Policy\" content=\"{POLICY}\">\n\
             <title>{title}</title>\n<style>\n{}</style>\n<body class=\"{class}\">\n",
            include_str!("page.css")
        );
        Self { title, html }
    }

    /// Adds one student's sheet, from a new page. Its questions are [`posed`] or [`solved`].
    pub fn sheet(&mut self, name: &str, articles: &str) {
        self.html += &format!(
            "<section>\n<header><h1 dir=\"auto\">{}</h1><h2 dir=\"auto\">{}</h2></header>\n{}</section>\n",
            self.title,
            encode_text(name),
            articles
        );
    }

    pub fn size(&self) -> usize {
        self.html.len()
    }

    pub fn into_html(self) -> String {
        self.html + "</body>\n</html>\n"
    }
}

/// A question with room to answer it.
pub fn posed(number: usize, question: &Question) -> String {
    let blanks = (question.blanks.iter()).map(|label| format!("<p class=\"blank\">{label}</p>\n"));
    let words = format!("{} {}", question.rules, question.asks);
    article(number, &words, question, &blanks.collect::<String>())
}

/// A question with its answer, and how to find it.
pub fn solved(number: usize, question: &Question, answer: &str, working: &str) -> String {
    let paragraph = |class, lead, text: &str| {
        let size = if text.len() > LONG { " long" } else { "" };
        format!(
            "<p class=\"{class}{size}\">{lead}{}</p>\n",
            encode_text(text)
        )
    };
    let below = paragraph("answer", "<b>Answer:</b> ", answer);
    // The working follows the article, so that it may run on to the next page.
    article(number, &question.asks, question, &below) + &paragraph("working", "", working)
}

fn article(number: usize, words: &str, question: &Question, below: &str) -> String {
    let figure =
        |(caption, scene): &(&str, Scene)| format!("<figure>{}{caption}</figure>", scene.svg());
    format!(
        "<article>\n<p><b>{number}.</b> {}</p>\n<div class=\"pictures\">{}</div>\n{below}</article>\n",
        encode_text(words),
        question.pictures.iter().map(figure).collect::<String>()
    )
}
