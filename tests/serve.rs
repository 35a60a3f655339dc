//! The JSON routes and their guards, against a server of the test's own.

mod common;

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::Child;
use std::time::Duration;

use serde_json::{Value, json};

struct Server {
    child: Child,
    host: String,
}

impl Drop for Server {
    fn drop(&mut self) {
        self.child.kill().unwrap();
        self.child.wait().unwrap();
    }
}

impl Server {
    fn start() -> Self {
        let mut child = common::command("serve --port 0 --no-open --threads 1").spawn().unwrap();
        let line = BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        Self { child, host: line.split('/').nth(2).unwrap().to_owned() }
    }

    fn send(&self, route: &str, headers: &str, body: &str) -> TcpStream {
        let mut stream = TcpStream::connect(&self.host).unwrap();
        // The server may refuse before it has read everything.
        _ = stream.write_all(
            format!(
                "POST /api/{route} HTTP/1.1\r\n{headers}\r\nConnection: close\r\nContent-Length: {}\r\n\r\n{body}",
                body.len()
            )
            .as_bytes(),
        );
        stream
    }

    fn post(&self, route: &str, headers: &str, body: &str) -> (u16, Value) {
        let mut reply = String::new();
        _ = self.send(route, headers, body).read_to_string(&mut reply);
        (reply[9..12].parse().unwrap(), serde_json::from_str(reply.split_once("\r\n\r\n").unwrap().1).unwrap())
    }

    fn ask(&self, route: &str, body: Value) -> (u16, Value) {
        self.post(route, &format!("Host: {}", self.host), &body.to_string())
    }
}

fn queens(board: &str) -> Value {
    json!({ "question": { "piece": "queens", "board": board } })
}

#[test]
fn routes_answer() {
    let server = Server::start();
    assert_eq!(server.ask("count", queens("8")).1["answer"], "92");
    assert_eq!(server.ask("min", queens("8")).1["answer"], "5");
    assert_eq!(server.ask("check", queens("Q.\n.Q")).1["valid"], false);
    assert_eq!(server.ask("draw", queens("Q..\n..Q\n...")).1["dead"], json!(["1", "b"]));
    assert_eq!(server.ask("capture", json!({ "draughts": { "position": "W:W9:B6,7" } })).1["move"], "9x2x11");
    for route in ["position", "capture"] {
        let notes = |fen: &str| server.ask(route, json!({ "draughts": { "position": fen } })).1["notes"].clone();
        assert_eq!(notes("W:W9:B6,7"), json!([]));
        assert!(notes("?:W9:B6,7")[0].as_str().unwrap().contains("White captures"));
    }
}

#[test]
fn guards_and_limits() {
    let (server, body) = (Server::start(), queens("8").to_string());
    assert_eq!(server.post("count", "Host: elsewhere.invalid", &body).0, 403);
    assert_eq!(
        server.post("count", &format!("Host: {}\r\nOrigin: http://elsewhere.invalid", server.host), &body).0,
        403
    );
    assert_eq!(server.post("count", &format!("Host: {0}\r\nOrigin: http://{0}", server.host), &body).0, 200);
    assert_eq!(server.ask("count", queens("tests/data/published.tsv")).0, 400);
    assert_eq!(server.ask("count", queens("65")).0, 400);
    assert_eq!(server.ask("count", queens(&".".repeat(1 << 20))).0, 413);
    assert_eq!(server.ask("count", json!({ "question": { "piece": "queens", "board": "24" }, "seconds": 0.1 })).0, 422);
    assert_eq!(server.ask("nothing", queens("8")).0, 404);
}

#[test]
fn long_questions_share_the_server_and_stop_when_their_clients_leave() {
    let server = Server::start();
    let long = || {
        let stream = server.send(
            "count",
            &format!("Host: {}\r\nAccept: application/x-ndjson", server.host),
            &queens("22").to_string(),
        );
        assert!(BufReader::new(&stream).lines().any(|line| line.unwrap().contains("progress")));
        stream
    };
    let mut clients: Vec<TcpStream> = (0..7).map(|_| long()).collect();
    assert_eq!(server.ask("count", queens("8")).1["answer"], "92");
    clients.push(long());
    assert_eq!(server.ask("count", queens("8")).0, 429);
    clients.pop();
    assert!((0..100).any(|_| {
        std::thread::sleep(Duration::from_millis(50));
        server.ask("count", queens("8")).0 == 200
    }));
}
