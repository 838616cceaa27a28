//! The catalogue: search, a card's details, and its editor.

mod editor;

use std::path::Path;

use iced::widget::{column, container, image, row};
use iced::{Element, Fill};

use super::action::{Action, Key, Request};
use super::browser::{self, Browser};
use super::dialog::{Export, ImportKind};
use super::look::face::Glow;
use super::look::icon::Icon;
use super::look::style::{GAP, SMALL};
use super::look::{
    Tone, bar, body, chip, empty, flow, icon_button, notice, panel, pile, primary, scroll,
    secondary, small, spring, strong, title, toned,
};
use super::shelf::Shelf;
use crate::model::{Cell, Column, Face, Holding, PrintingId, Result, Row, Text, error, tr};
use editor::Editor;

#[derive(Debug, Clone)]
pub enum Message {
    Browser(browser::Message),
    Editor(editor::Message),
    Key(Key),
    Request(Request),
    Want,
    DropScan(Face),
    /// Start or cancel a merge of the chosen card into another.
    Merging(Option<PrintingId>),
    Merge,
}

#[derive(Default)]
pub struct Cards {
    browser: Browser,
    editor: Option<Editor>,
    merging: Option<PrintingId>,
}

impl Cards {
    pub fn refresh(&mut self, shelf: &Shelf) -> Result<()> {
        self.browser.refresh(shelf);
        Ok(())
    }

    pub fn new_card(&mut self, name: String) -> Action<Message> {
        self.editor = Some(Editor::new(name));
        Editor::focus().map(Message::Editor)
    }

    fn chosen(&self, shelf: &Shelf) -> Result<(Row, PrintingId)> {
        self.browser
            .chosen()
            .map(|row| (row, shelf.cards.id(row)))
            .ok_or_else(|| error!("window.choose-card"))
    }

    /// Makes a dropped picture the chosen card's front.
    pub fn attach(&self, picture: &Path, shelf: &Shelf) -> Result<Text> {
        let (_, id) = self
            .chosen(shelf)
            .ok()
            .filter(|_| shelf.memory.screen == super::Screen::Cards)
            .ok_or_else(|| error!("window.choose-card"))?;
        shelf.library.set_scan(id, Face::Front, Some(picture))
    }

    pub fn key(&mut self, key: Key, shelf: &mut Shelf) -> Action<Message> {
        let (library, game, chosen) = (&shelf.library, shelf.game(), self.chosen(shelf));
        match key {
            Key::New => self.new_card(String::new()),
            Key::Escape => {
                self.editor = None;
                self.merging = None;
                self.browser.key(Key::Find, shelf)
            }
            _ if self.editor.is_some() => Action::none(),
            Key::Edit => {
                self.editor = chosen.ok().map(|(row, _)| Editor::of(&shelf.cards, row));
                Editor::focus().map(Message::Editor)
            }
            Key::Copies(1..) => chosen
                .and_then(|(row, _)| {
                    library.add_holding(
                        game,
                        Holding {
                            card: shelf.cards.reference(row),
                            quantity: 1,
                            ..Holding::default()
                        },
                    )
                })
                .into(),
            Key::Copies(_) => chosen
                .and_then(|(row, _)| {
                    library.remove_copies(game, &shelf.cards.reference(row), 1, &[])
                })
                .into(),
            Key::Delete => chosen.and_then(|(_, id)| library.delete_card(game, id)).into(),
            key => self.browser.key(key, shelf),
        }
    }

    pub fn update(&mut self, message: Message, shelf: &mut Shelf) -> Action<Message> {
        match message {
            Message::Browser(browser::Message::Take(_)) => return self.key(Key::Edit, shelf),
            Message::Browser(message) => self.browser.update(message, shelf),
            Message::Editor(editor::Message::Close) => return self.key(Key::Escape, shelf),
            Message::Editor(editor::Message::Typed(field, value)) => {
                if let Some(editor) = &mut self.editor {
                    editor.type_in(field, value);
                }
            }
            Message::Editor(editor::Message::Save { and_next }) => {
                if let Some(saved) = self.editor.as_mut().and_then(|editor| editor.save(shelf)) {
                    let next = if and_next {
                        Editor::focus().map(Message::Editor)
                    } else {
                        self.key(Key::Escape, shelf)
                    };
                    return next.and(Ok(saved));
                }
            }
            Message::Key(key) => return self.key(key, shelf),
            Message::Request(request) => return request.into(),
            Message::Want => {
                return self
                    .chosen(shelf)
                    .and_then(|(row, _)| {
                        shelf.library.set_wants(
                            shelf.game(),
                            &[(
                                shelf.cards.name(row).into(),
                                shelf.owned_by_name(row).saturating_add(1),
                            )],
                        )
                    })
                    .into();
            }
            Message::DropScan(face) => {
                return self
                    .chosen(shelf)
                    .and_then(|(_, id)| shelf.library.set_scan(id, face, None))
                    .into();
            }
            Message::Merging(card) => {
                self.merging = card;
                return self.browser.key(Key::Find, shelf);
            }
            Message::Merge => {
                let Some(gone) = self.merging.take() else { return Action::none() };
                return self
                    .chosen(shelf)
                    .and_then(|(_, kept)| shelf.library.merge_cards(shelf.game(), gone, kept))
                    .into();
            }
        }
        Action::none()
    }

    pub fn view<'a>(&'a self, shelf: &'a Shelf) -> Element<'a, Message> {
        if let Some(editor) = &self.editor {
            return editor.view(shelf).map(Message::Editor);
        }
        let header = bar![
            title(tr!("window.cards")),
            spring(),
            secondary(tr!("window.import"), Message::Request(Request::Import(ImportKind::Cards))),
            secondary(tr!("window.scans"), Message::Request(Request::Import(ImportKind::Scans))),
            secondary(
                tr!("window.export"),
                Message::Request(Request::Export(Export::Catalogue { template: false }))
            ),
            primary(tr!("window.new-card"), Message::Key(Key::New)),
        ];
        let details = match self.chosen(shelf) {
            Ok((row, id)) => scroll(self.details(row, id, shelf)).into(),
            Err(_) => empty(
                tr!("window.not-here"),
                [secondary(
                    tr!("window.new-card"),
                    Message::Request(Request::NewCard(self.browser.query().into())),
                )
                .into()],
            ),
        };
        pile![
            header,
            row![
                panel(self.browser.view(shelf, None).map(Message::Browser))
                    .width(Fill)
                    .height(Fill),
                panel(details).width(shelf.memory.pane()).height(Fill)
            ]
            .spacing(GAP)
        ]
        .into()
    }

    fn details<'a>(&self, row: Row, id: PrintingId, shelf: &Shelf) -> Element<'a, Message> {
        let cards = &shelf.cards;
        let merge = self.merging.and_then(|gone| cards.row(gone)).map(|gone| {
            let advice = body(tr!("window.merge-how", card = cards.name(gone))).size(SMALL);
            notice(
                pile![
                    advice,
                    bar![
                        primary(tr!("window.merge-here"), (gone != row).then_some(Message::Merge)),
                        secondary(tr!("window.cancel"), Message::Merging(None))
                    ]
                ],
                Tone::Accent,
            )
        });
        let copies = bar![
            strong(tr!("card.own-n", n = shelf.owned[row.index()])),
            icon_button(
                Icon::Minus,
                tr!("window.one-fewer"),
                (shelf.owned[row.index()] > 0).then_some(Message::Key(Key::Copies(-1)))
            ),
            icon_button(Icon::Plus, tr!("window.one-more"), Message::Key(Key::Copies(1))),
            spring(),
            chip(tr!("window.want"), false, Message::Want),
        ];
        let scan = |face, add: String, remove: String| match cards.scan(row, face) {
            Some(_) => chip(remove, false, Message::DropScan(face)),
            None => chip(add, false, Message::Request(Request::Import(ImportKind::Scan(id, face)))),
        };
        let actions = row![
            chip(tr!("window.edit"), false, Message::Key(Key::Edit)),
            chip(tr!("window.merge"), false, Message::Merging(Some(id))),
            chip(tr!("window.delete"), false, Message::Key(Key::Delete)),
            scan(Face::Front, tr!("window.add-front"), tr!("window.drop-front")),
            scan(Face::Back, tr!("window.add-back"), tr!("window.drop-back")),
        ];
        let field = |column| {
            let value = match Cell::read(cards.stored(row, column)) {
                Cell::None => return None,
                Cell::Unknown => toned(tr!("card.unknown-value"), Tone::Warn),
                Cell::Value(set) if column == Column::SET => body(cards.game.set_name(set)),
                Cell::Value(_) => body(cards.show(row, column)),
            };
            Some(
                row![
                    small(&cards.field(column).name).width(92),
                    value
                        .size(SMALL)
                        .width(Fill)
                        .wrapping(iced::widget::text::Wrapping::WordOrGlyph)
                ]
                .spacing(GAP)
                .into(),
            )
        };
        let back = shelf
            .scan(row, Face::Back)
            .map(|scan| container(image(scan).width(shelf.memory.large_card())).center_x(Fill));
        pile![
            merge,
            container(shelf.face(row, shelf.memory.large_card(), Glow::None)).center_x(Fill),
            copies,
            flow(actions),
            column(cards.columns().filter_map(field)).spacing(3),
            back
        ]
        .into()
    }
}
