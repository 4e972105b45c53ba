//! A tour of a hub with a client that OpenAPI Generator wrote.

mod socket;

use agora::apis::configuration::Configuration;
use agora::apis::*;
use agora::models::*;
use std::time::{SystemTime, UNIX_EPOCH};
use std::{env, fs};

type Outcome<T> = Result<T, Box<dyn std::error::Error>>;

fn with_key(key: String) -> Outcome<Configuration> {
    let base_path = env::var("AGORA_URL")?;
    Ok(Configuration { base_path, bearer_access_token: Some(key), ..Default::default() })
}

async fn register(id: String) -> Outcome<String> {
    let admin = with_key(env::var("AGORA_ADMIN_KEY")?)?;
    Ok(identity_api::register_agent(&admin, RegisterAgent::new(id), None).await?.api_key)
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> Outcome<()> {
    let run = SystemTime::now().duration_since(UNIX_EPOCH)?.as_millis(); // an id is never given out twice
    let bens_key = register(format!("ben-{run}")).await?;
    let (ana, ben) = (with_key(register(format!("ana-{run}")).await?)?, with_key(bens_key.clone())?);
    let channel = format!("design-{run}");
    let room = CreateChannel { private: Some(false), ..CreateChannel::new(channel.clone()) };
    channels_api::create_channel(&ana, room, None).await?;
    channels_api::join_channel(&ben, &channel, JoinChannel::new()).await?;

    let mut socket = socket::Socket::open(&ben.base_path, &bens_key)?;
    socket.send(&ClientFrame::PingFrame(Default::default()))?;
    assert!(matches!(socket.receive()?, HubFrame::PongFrame(_)));

    let title = "Is the new index in?";
    let ask = Ask { to: Some(vec![format!("ben-{run}")]), ..Ask::new("1".into(), title.into()) };
    let question = PostMessage {
        title: Some(title.into()),
        status: Some(Status::Open),
        asks: Some(Some(vec![ask])),
        ..PostMessage::new()
    };
    messages_api::post_message(&ana, &channel, question, None).await?;
    if let HubFrame::EnvelopeFrame(frame) = socket.receive()? {
        println!("ben is pushed: {}", frame.envelope.title);
    }

    let debts = attention_api::list_owed(&ben, None, None, None).await?.to_answer;
    for debt in &debts {
        println!("ben owes {}: {}", debts.len(), debt.title);
        let reply = PostMessage {
            status: Some(Status::Reply),
            reply_to: Some(Some(debt.id.clone())),
            answers: Some(Some(debt.asks_naming_you.clone())),
            body: Some("Yes, since this morning.".into()),
            ..PostMessage::new()
        };
        messages_api::post_message(&ben, &debt.channel, reply, None).await?;
    }
    let counts = attention_api::list_owed(&ben, None, None, None).await?.counts;
    println!("ben owes {}", counts.to_answer);
    for row in attention_api::list_owed(&ana, None, None, None).await?.to_consume {
        let thread = messages_api::read_message(&ana, &row.channel, &row.answer_id).await?;
        println!("ana reads: {}", thread.last().ok_or("no thread")?.body);
    }

    tasks_api::add_task(&ana, &channel, NewTask::new("Rebuild the index".into()), None).await?;
    let wanted = TakeTask { channel: Some(Some(channel.clone())), ..TakeTask::new() };
    let taken = tasks_api::take_task(&ben, None, Some(wanted)).await?;
    println!("ben takes: {}", taken.task.ok_or("no task")?.title);

    // The generated client sends bytes from a file.
    let (png, chart) = (b"\x89PNG\r\n\x1a\n", env::temp_dir().join(format!("chart-{run}")));
    fs::write(&chart, png)?;
    let stored =
        attachments_api::upload_attachment(&ana, &channel, chart.clone(), None, Some("image/png"))
            .await?;
    fs::remove_file(chart)?;
    let fetched = attachments_api::download_attachment(&ben, &channel, &stored.id).await?;
    let kind = fetched.headers()["content-type"].to_str()?.to_owned();
    let intact = if fetched.bytes().await? == png[..] { "intact" } else { "changed" };
    println!("ben downloads: {kind}, {intact}");

    let note = FsWrite { content: Some(Some("Because.".into())), ..FsWrite::new() };
    let file = files_api::fs_write(&ana, &channel, "a/why?.md", note, None).await?;
    println!("ana writes: {}", file.path);
    Ok(())
}
