//! Just enough WebSocket for the tour: small text frames, without TLS. Use a crate in real work.

use agora::models::{ClientFrame, HubFrame};
use std::io::{BufRead, BufReader, Read, Result, Write};
use std::net::TcpStream;

pub struct Socket(BufReader<TcpStream>);

impl Socket {
    pub fn open(url: &str, key: &str) -> Result<Self> {
        let host = url.trim_start_matches("http://");
        let mut stream = BufReader::new(TcpStream::connect(host)?);
        write!(
            stream.get_mut(),
            "GET /ws HTTP/1.1\r\nHost: {host}\r\nAuthorization: Bearer {key}\r\n\
             Connection: Upgrade\r\nUpgrade: websocket\r\nSec-WebSocket-Version: 13\r\n\
             Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n"
        )?;
        while stream.read_line(&mut String::new())? > "\r\n".len() {}
        Ok(Self(stream))
    }

    pub fn send(&mut self, frame: &ClientFrame) -> Result<()> {
        let text = serde_json::to_vec(frame)?;
        let [high, low] = (text.len() as u16).to_be_bytes();
        let length = if text.len() < 126 { vec![0x80 | low] } else { vec![0xfe, high, low] };
        self.0.get_mut().write_all(&[&[0x81], &length[..], &[0; 4], &text].concat())
    }

    pub fn receive(&mut self) -> Result<HubFrame> {
        let mut head = [0; 2];
        self.0.read_exact(&mut head)?;
        let mut length = u16::from(head[1]);
        if length == 126 {
            self.0.read_exact(&mut head)?;
            length = u16::from_be_bytes(head);
        }
        Ok(serde_json::from_reader(self.0.by_ref().take(length.into()))?)
    }
}
