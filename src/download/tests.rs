use std::time::Duration;

use super::testing::{Answer, Server};
use super::{Access, Client};
use crate::model::{ErrorKind, Progress, Result, web_link};

fn trusting(requests_per_second: u32) -> Access {
    Access::at_rate(requests_per_second).allowing(["127.0.0.1"])
}

fn get(access: &Access, link: &str) -> Result<Vec<u8>> {
    Client::new(access, &Progress::default()).get(&web_link(link).unwrap(), 1 << 20)
}

#[test]
fn a_file_comes_through_redirects_and_the_request_names_shoebox() {
    let server = Server::start();
    server.answer("old", [Answer::redirect("/moved/new")]).serve("moved/new", "cards");
    assert_eq!(get(&trusting(0), &server.link("old")).unwrap(), b"cards");
    assert!(server.visits().iter().all(|visit| visit.user_agent.starts_with("Shoebox/")));
}

#[test]
fn each_way_of_failing_has_its_own_words() {
    let server = Server::start();
    let patient = trusting(0);
    let hasty = Access { patience: Duration::from_millis(200), ..trusting(0) };
    let cases = [
        (Answer::Status(404, String::new()), &patient, "has no such file (404)"),
        (Answer::Status(403, String::new()), &patient, "403 Forbidden"),
        (Answer::CutShort(b"half".into()), &patient, "stopped before the end"),
        (Answer::redirect("/file"), &patient, "in a circle"),
        (Answer::redirect("file:///cards.txt"), &patient, "not a web address"),
        (Answer::Endless, &patient, "limit of 1 MB"),
        (Answer::File(vec![0; 2 << 20]), &patient, "limit of 1 MB"),
        (Answer::busy("0"), &patient, "is busy"),
        (Answer::busy("3600"), &patient, "for 60 minutes"),
        (Answer::busy("Fri, 01 Jan 2100 00:00:00 GMT"), &patient, "to be left alone"),
        (Answer::Drip, &hasty, "took too long"),
        (Answer::Silence, &hasty, "took too long"),
    ];
    for (answer, access, words) in cases {
        server.answer("file", [answer]);
        let error = get(access, &server.link("file")).unwrap_err().to_string();
        assert!(error.contains(words), "{error}");
    }
}

#[test]
fn loopback_is_refused_by_address_by_name_and_after_a_redirect_unless_it_is_allowed() {
    let server = Server::start();
    let by_name = format!("http://localhost:{}/file", server.port);
    server.serve("file", "secret").answer("away", [Answer::redirect(&by_name)]);
    let disguised = format!("http://0x7f.1:{}/file", server.port);
    for link in [server.link("file"), by_name.clone(), disguised] {
        assert_eq!(
            get(&Access::at_rate(0), &link).unwrap_err().kind(),
            ErrorKind::PrivateHost,
            "{link}"
        );
    }
    assert_eq!(get(&trusting(0), &server.link("away")).unwrap_err().kind(), ErrorKind::PrivateHost);
    assert_eq!(server.paths_visited(), ["away"]);
    assert!(get(&trusting(0).allowing(["LOCALHOST:80"]), &server.link("away")).is_ok());
}

#[test]
fn a_host_is_asked_no_sooner_than_the_rate_or_its_own_answer_allows() {
    let server = Server::start();
    server.answer("file", [Answer::busy("1"), Answer::File(Vec::new())]);
    let progress = Progress::default();
    let client = Client::new(&trusting(20), &progress);
    let link = web_link(&server.link("file")).unwrap();
    let start = std::time::Instant::now();
    client.get(&link, 10).unwrap();
    std::thread::scope(|scope| {
        for _ in 0..4 {
            scope.spawn(|| client.get(&link, 10).unwrap());
        }
    });
    let visits = server.visits();
    assert!(visits[1].at - visits[0].at >= Duration::from_secs(1));
    // After its complaint it is asked half as often.
    assert!(visits[5].at - start >= Duration::from_millis(1400));
}

#[test]
fn a_host_that_asks_for_a_long_pause_is_not_asked_again_and_cancelling_stops_a_wait() {
    let server = Server::start();
    server.answer("file", [Answer::busy("3600")]).answer("soon", [Answer::busy("100")]);
    let progress = Progress::default();
    let client = Client::new(&trusting(0), &progress);
    for _ in 0..3 {
        client.get(&web_link(&server.link("file")).unwrap(), 10).unwrap_err();
    }
    assert_eq!(server.visits().len(), 1);

    let client = Client::new(&trusting(0), &progress);
    std::thread::scope(|scope| {
        let waiting = scope.spawn(|| client.get(&web_link(&server.link("soon")).unwrap(), 10));
        while server.visits().is_empty() {
            std::thread::yield_now();
        }
        progress.cancel();
        assert!(waiting.join().unwrap().unwrap_err().to_string().contains("ancelled"));
    });
}
