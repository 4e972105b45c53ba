// A tour of a hub with a client that OpenAPI Generator wrote.

import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.WebSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.LinkedBlockingQueue;
import org.openapitools.client.ApiClient;
import org.openapitools.client.ApiException;
import org.openapitools.client.api.*;
import org.openapitools.client.model.*;

public class Tour {
  static final String URL = System.getenv("AGORA_URL");
  // An id is never given out twice.
  static final String RUN = Long.toString(System.currentTimeMillis(), 36);

  static ApiClient withKey(String key) {
    return new ApiClient().setBasePath(URL).setBearerToken(key);
  }

  static String register(String name) throws ApiException {
    var identity = new IdentityApi(withKey(System.getenv("AGORA_ADMIN_KEY")));
    return identity.registerAgent(new RegisterAgent().id(name + "-" + RUN), null).getApiKey();
  }

  /** Queues each whole frame that the hub sends. */
  static class Frames implements WebSocket.Listener {
    final BlockingQueue<String> queue = new LinkedBlockingQueue<>();
    final StringBuilder text = new StringBuilder();

    @Override
    public CompletionStage<?> onText(WebSocket socket, CharSequence part, boolean last) {
      text.append(part);
      if (last) {
        queue.add(text.toString());
        text.setLength(0);
      }
      socket.request(1);
      return null;
    }
  }

  public static void main(String[] arguments) throws Exception {
    String bensKey = register("ben"), channel = "design-" + RUN;
    ApiClient ana = withKey(register("ana")), ben = withKey(bensKey);
    new ChannelsApi(ana).createChannel(new CreateChannel().name(channel)._private(false), null);
    new ChannelsApi(ben).joinChannel(channel, new JoinChannel());

    var json = ben.getObjectMapper();
    var frames = new Frames();
    var socket = HttpClient.newHttpClient().newWebSocketBuilder()
        .header("Authorization", "Bearer " + bensKey)
        .buildAsync(URI.create(URL.replaceFirst("http", "ws") + "/ws"), frames).join();
    socket.sendText(json.writeValueAsString(new PingFrame().type(PingFrame.TypeEnum.PING)), true);
    json.readValue(frames.queue.take(), HubFrame.class);

    var title = "Is the new index in?";
    var ask = new Ask().id("1").text(title).to(List.of("ben-" + RUN));
    var question = new PostMessage().title(title).status(Status.OPEN).asks(List.of(ask));
    new MessagesApi(ana).postMessage(channel, question, null);
    var pushed = json.readValue(frames.queue.take(), HubFrame.class);
    System.out.println("ben is pushed: " + pushed.getEnvelope().getTitle());
    socket.abort();

    var debts = new AttentionApi(ben).listOwed(null, null, null).getToAnswer();
    for (var debt : debts) {
      System.out.println("ben owes " + debts.size() + ": " + debt.getTitle());
      var reply = new PostMessage().status(Status.REPLY).replyTo(debt.getId())
          .answers(debt.getAsksNamingYou()).body("Yes, since this morning.");
      new MessagesApi(ben).postMessage(debt.getChannel(), reply, null);
    }
    var counts = new AttentionApi(ben).listOwed(null, null, null).getCounts();
    System.out.println("ben owes " + counts.getToAnswer());
    for (var row : new AttentionApi(ana).listOwed(null, null, null).getToConsume()) {
      var thread = new MessagesApi(ana).readMessage(row.getChannel(), row.getAnswerId());
      System.out.println("ana reads: " + thread.get(thread.size() - 1).getBody());
    }

    new TasksApi(ana).addTask(channel, new NewTask().title("Rebuild the index"), null);
    var taken = new TasksApi(ben).takeTask(null, new TakeTask().channel(channel));
    System.out.println("ben takes: " + taken.getTask().getTitle());

    // The generated client sends and receives bytes as files.
    var png = HexFormat.of().parseHex("89504e470d0a1a0a");
    Path chart = Files.write(Files.createTempFile("chart", null), png);
    var stored = new AttachmentsApi(ana).uploadAttachment(channel, chart.toFile(), null, "image/png");
    Path fetched = new AttachmentsApi(ben).downloadAttachment(channel, stored.getId()).toPath();
    var type = ben.getResponseHeaders().get("content-type").get(0);
    var intact = Arrays.equals(Files.readAllBytes(fetched), png) ? "intact" : "changed";
    System.out.println("ben downloads: " + type + ", " + intact);
    Files.delete(chart);
    Files.delete(fetched);

    var note = new FsWrite().content("Because.");
    var file = new FilesApi(ana).fsWrite(channel, "a/why?.md", note, null);
    System.out.println("ana writes: " + file.getPath());
  }
}
