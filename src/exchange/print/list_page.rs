//! Lists of cards as a small page for a phone. It has no pictures, and its boxes can be ticked.

use super::html::{document, element};

pub struct PageList {
    pub heading: String,
    pub sets: Vec<PageSet>,
}

pub struct PageSet {
    pub name: String,
    /// Such as "12 of 40".
    pub count: String,
    /// Otherwise only its heading shows, until that is tapped.
    pub is_open: bool,
    pub cards: Vec<PageCard>,
}

pub struct PageCard {
    pub is_ticked: bool,
    /// Such as "2×".
    pub copies: String,
    pub name: String,
    pub remark: String,
}

pub fn list_page(title: &str, about: &str, lists: &[PageList]) -> String {
    let mut body = element("h1", title) + &element("small", about);
    if lists.len() > 1 {
        body += "\n<nav>";
        for (at, list) in lists.iter().enumerate() {
            body += &format!("<a href=\"#list{at}\">{}</a>", element("span", &list.heading));
        }
        body += "</nav>";
    }
    for (at, list) in lists.iter().enumerate() {
        body += &format!("\n<h2 id=\"list{at}\">{}</h2>\n", element("span", &list.heading));
        for set in &list.sets {
            let open = if set.is_open { " open" } else { "" };
            body += &format!(
                "<details{open}><summary>{} {}</summary>\n",
                element("b", &set.name),
                element("small", &set.count)
            );
            for card in &set.cards {
                let checked = if card.is_ticked { " checked" } else { "" };
                let words = element("b", &card.copies)
                    + &element("span", &card.name)
                    + &element("small", &card.remark);
                body += &format!("<label><input type=checkbox{checked}>{words}</label>\n");
            }
            body += "</details>\n";
        }
    }
    document(title, include_str!("list_page.css"), &body)
}
