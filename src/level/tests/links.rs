//! Links open whole, or are refused with the cause.

use super::{fuzz_check::link_code, *};

fn bend() -> Level {
    Level::parse(r####"Level(name: "Bend <b>ß</b> \"/#\"", author: "A", note: "x\ny", grid: ["@.a.#", "###.#", "b.A.B"])"####)
        .unwrap()
}

fn links() -> [Link; 4] {
    let kinds = Level::parse(r#"Level(name: "Kinds", goal: Keys, grid: ["a<@1*%!=~~b"])"#).unwrap();
    [
        Link::Level(bend(), LinkScore::None),
        Link::Level(bend(), LinkScore::Moves(10)),
        Link::Level(bend(), LinkScore::Route("RLRRRDDLLL".parse().unwrap())),
        Link::Pack(Pack { name: "Two".into(), author: "B".into(), levels: vec![bend(), kinds] }),
    ]
}

fn read_link(text: &str) -> Option<Link> {
    SourceText::new("link", text.as_bytes()).unwrap().link()
}

fn link_refusal(text: &str) -> String {
    read_pack(text).unwrap_err().message
}

fn code_of(json: &str) -> String {
    link_code(json.as_bytes(), flate2::Compression::fast())
}

#[test]
fn links_of_version_1_open_whole() {
    let stored: Vec<Option<Link>> =
        include_str!("../../../tests/fixtures/v1/links.txt").lines().map(read_link).collect();
    assert_eq!(stored, links().map(Some));
}

#[test]
fn a_link_opens_as_a_code_as_an_address_and_within_a_sentence() {
    for link in links() {
        let code = link.address(None).unwrap();
        let address = link.address(Some("https://example.org/a/?b#old")).unwrap();
        assert_eq!(address, format!("https://example.org/a/?b#{code}"));
        for text in [format!("#{code}"), format!(" {address}\r\n"), format!("Try #2 (<{address}>)."), code] {
            assert_eq!(read_link(&text).as_ref(), Some(&link), "{text}");
        }
    }
}

#[test]
fn a_level_that_only_mentions_a_link_is_no_link() {
    let address = links()[0].address(Some("https://example.org/")).unwrap();
    for text in [format!(r#"Level(note: "{address}", grid: ["@a"])"#), format!("{address}\n```\n@a\n```")] {
        assert_eq!(Level::parse(text).unwrap().rows(), ["@a"]);
    }
    assert_eq!(Level::parse(format!("// From {address}\n@.#\n#.a")).unwrap().rows(), ["@.#", "#.a"]);
}

#[test]
fn every_link_that_is_cut_short_or_changed_is_refused() {
    let page = "https://example.org/";
    let address = links()[2].address(Some(page)).unwrap();
    for end in page.len()..address.len() {
        assert!(link_refusal(&address[..end]).contains("cut short"), "{end}");
    }
    for at in page.len() + "#km1-".len()..address.len() - 1 {
        let other = if &address[at..=at] == "A" { "B" } else { "A" };
        let changed = read_link(&format!("{}{other}{}", &address[..at], &address[at + 1..]));
        assert!(changed.is_none_or(|link| link == links()[2]), "{at}");
    }
}

#[test]
fn a_newer_link_and_one_past_the_limits_are_refused_with_the_cause() {
    let level = |rows: &str| format!(r#"["","","",null,"{rows}"]"#);
    let alone = |rows: &str| code_of(&format!(r#"{{"level":{}}}"#, level(rows)));
    for (text, cause) in [
        ("km2-anything".into(), "newer keymaze"),
        (code_of(&" ".repeat(17 << 20)), "16 MiB"),
        (alone(&format!("@{}", ".".repeat(1024))), "1024 × 1024"),
        (alone(&format!("@{}", "/.".repeat(1024))), "1024 × 1024"),
        (alone("@./a"), "different lengths"),
        (alone(".a"), "start"),
        (code_of(&format!(r#"{{"route":[{},"L"]}}"#, level("@a"))), "route is wrong"),
        (code_of(&format!(r#"{{"pack":["","",[{}]]}}"#, vec![level("@a"); 1025].join(","))), "1024 levels"),
    ] {
        assert!(link_refusal(&text).contains(cause), "{cause}: {}", link_refusal(&text));
    }
}

#[test]
fn the_link_of_every_bundled_level_but_the_showpiece_is_under_300_characters() {
    let mut packs = bundled_packs();
    packs.pop();
    for file in packs.into_iter().flat_map(|(_, files)| files) {
        let link = Link::Level(Level::parse(file.contents()).unwrap(), LinkScore::Moves(100));
        let address = link.address(Some("https://some-name.github.io/keymaze/")).unwrap();
        assert!(address.len() < 300, "{}: {}", file.path().display(), address.len());
        assert_eq!(read_link(&address), Some(link));
    }
}

#[test]
fn a_link_opens_as_chats_and_mail_programs_pass_it_on() {
    let has_both_signs = |address: &String| address.contains('_') && address.matches('-').count() > 1;
    let link_with = |moves: usize| Link::Level(bend(), LinkScore::Moves(moves));
    let address_of = |link: &Link| link.address(Some("https://example.org/maze/")).unwrap();
    let link = (0..).map(link_with).find(|link| has_both_signs(&address_of(link))).unwrap();
    let address = address_of(&link);
    let wrapped = |width: usize, between: &str| {
        address.as_bytes().chunks(width).map(String::from_utf8_lossy).collect::<Vec<_>>().join(between)
    };
    let encoded = address.replace(':', "%3A").replace('/', "%2F").replace('#', "%23");
    let code = link.address(None).unwrap();
    for text in [
        format!("@bob\nCan you beat this one?\n{address}\nSee you - Ann"),
        format!("[a level]({address})"),
        format!("“{address}”, or `{code}`"),
        format!("Here:\n```\n{code}\n```"),
        format!("the code is {code} if you want it"),
        wrapped(28, "\n"),
        wrapped(40, "=\n"),
        format!("Ann wrote:\n> > {}\n> > Good luck", wrapped(30, "\n> > ")),
        address.replace('_', "\\_").replace('-', "\\-"),
        address.replace('#', "%23").replace('_', "%5F").replace('-', "%2D"),
        format!("https://scanner.example/?url={encoded}&data=05%7C02"),
        format!("https://outer.example/?q={}", encoded.replace('%', "%25")),
        format!(
            "https://scanner.example/v2/url?u=https-3A__example.org_maze_-23{}&d=Dw",
            code.replace('-', "-2D").replace('_', "-5F")
        ),
        format!("https://scanner.example/v3/__{}__;Iw!!abc$", address.replace('#', "*")),
    ] {
        assert_eq!(read_link(&text).as_ref(), Some(&link), "{text}");
    }
}

#[test]
fn no_new_code_ends_in_a_sign_that_is_left_out_of_links_and_old_codes_still_open() {
    let mut lengthened = 0;
    let named = |number: usize| {
        Level::parse(format!("Level(name: \"{}{number}\", grid: [\"@a\"])", "xyw".repeat(number % 37)))
    };
    for link in (0..300).map(|number| Link::Level(named(number).unwrap(), LinkScore::None)) {
        let code = link.address(None).unwrap();
        assert!(!code.ends_with(['_', '-']) && read_link(&code).as_ref() == Some(&link), "{code}");
        if let Some(old) = code.strip_suffix("AA").filter(|old| old.ends_with(['_', '-'])) {
            assert_eq!(read_link(old), Some(link));
            lengthened += 1;
        }
    }
    assert!(lengthened > 0);
}
