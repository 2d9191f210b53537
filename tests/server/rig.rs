//! A server on loopback, and clients of it. The benchmark uses them too.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use serde_json::{Value, json};

pub struct Server {
    pub child: Child,
    pub address: String,
}

pub struct Client(pub tungstenite::WebSocket<TcpStream>);

impl Server {
    pub fn start(folder: &Path, args: &str) -> Self {
        Self::run(folder, "serve", args).0
    }

    /// On the folder `work`, with its token.
    pub fn studio(folder: &Path) -> (Self, String) {
        let (server, line) = Self::run(folder, "studio", "work");
        (server, line.split(['=', '#']).nth(1).unwrap().to_owned())
    }

    fn run(folder: &Path, kind: &str, args: &str) -> (Self, String) {
        let mut command = Command::new(std::env::var("PAIJU").unwrap_or(env!("CARGO_BIN_EXE_paiju").into()));
        command.args([kind, "--port", "0", "--lang", "en"]).args(args.split_whitespace());
        let mut child = command.current_dir(folder).stdout(Stdio::piped()).spawn().unwrap();
        let line = BufReader::new(child.stdout.take().unwrap()).lines().next().expect("it starts").unwrap();
        (Self { child, address: line.split('/').nth(2).unwrap().to_owned() }, line)
    }

    pub fn connect(&self) -> TcpStream {
        let stream = TcpStream::connect(&self.address).unwrap();
        stream.set_read_timeout(Some(Duration::from_secs(120))).unwrap();
        stream.set_nodelay(true).unwrap();
        stream
    }

    /// The status and the body. `head` has the request's line and any headers, with no line break after them.
    pub fn http(&self, head: &str, body: &str) -> (u16, String) {
        let host = if head.contains("Host:") { String::new() } else { format!("Host: {}\r\n", self.address) };
        let rest =
            format!("Content-Type: application/json\r\nContent-Length: {}\r\nConnection: close", body.len());
        let (mut stream, mut reply) = (self.connect(), Vec::new());
        stream.write_all(format!("{head}\r\n{host}{rest}\r\n\r\n{body}").as_bytes()).unwrap();
        let _ = stream.read_to_end(&mut reply);
        let reply = String::from_utf8(reply).unwrap();
        (reply[9..12].parse().unwrap(), reply.split_once("\r\n\r\n").unwrap().1.to_owned())
    }

    pub fn get(&self, path: &str) -> Value {
        serde_json::from_str(&self.http(&format!("GET {path} HTTP/1.1"), "").1).unwrap()
    }

    pub fn try_create(&self, table: &Value) -> (u16, String) {
        self.http("POST /api/rooms HTTP/1.1", &json!({ "name": "Host", "table": table }).to_string())
    }

    /// A room's id, and its host's token.
    pub fn create(&self, table: &Value) -> (String, String) {
        let (status, reply) = self.try_create(table);
        assert_eq!(status, 201, "{reply}");
        let reply: Value = serde_json::from_str(&reply).unwrap();
        (reply["room"].as_str().unwrap().into(), reply["token"].as_str().unwrap().into())
    }

    pub fn join(&self, room: &str, token: Option<&str>) -> Client {
        let address = format!("ws://{}/api/rooms/{room}/socket", self.address);
        let mut client = Client(tungstenite::client(address, self.connect()).unwrap().0);
        client.send(&json!({ "type": "join", "token": token, "views": true, "answers": 12 }));
        client
    }
}

/// With SIGKILL, so that the server gets no chance to tidy up.
impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

impl Client {
    pub fn send(&mut self, message: &Value) {
        self.0.send(message.to_string().into()).unwrap();
    }

    pub fn text(&mut self) -> tungstenite::Utf8Bytes {
        loop {
            if let tungstenite::Message::Text(text) = self.0.read().unwrap() {
                return text;
            }
        }
    }

    pub fn hear(&mut self) -> Value {
        serde_json::from_str(&self.text()).unwrap()
    }

    /// The next message of one of these types.
    pub fn until(&mut self, types: &str) -> Value {
        std::iter::repeat_with(|| self.hear())
            .find(|message| types.split(' ').any(|one| message["type"] == one))
            .unwrap()
    }

    /// Gives one of a question's listed answers.
    pub fn answer(&mut self, question: &Value, nth: usize) {
        let answers = question["answers"].as_array().unwrap();
        self.send(&json!({ "question": question["question"], "answer": answers[nth % answers.len()] }));
    }
}
