// A tour of a hub with a client that OpenAPI Generator wrote.
package main

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"log"
	"net/http"
	"os"
	"strconv"
	"strings"
	"time"

	"example/agora"

	"github.com/gorilla/websocket"
)

func check(err error) {
	if refusal, ok := err.(*agora.GenericOpenAPIError); ok {
		log.Fatalf("%v: %s", err, refusal.Body())
	} else if err != nil {
		log.Fatal(err)
	}
}

func answer[T any](value T, _ *http.Response, err error) T {
	check(err)
	return value
}

func withKey(key string) context.Context {
	return context.WithValue(context.Background(), agora.ContextAccessToken, key)
}

func main() {
	url := os.Getenv("AGORA_URL")
	config := agora.NewConfiguration()
	config.Servers = agora.ServerConfigurations{{URL: url}}
	hub := agora.NewAPIClient(config)

	run := strconv.FormatInt(time.Now().UnixMilli(), 36) // an id is never given out twice
	register := func(name string) string {
		request := hub.IdentityAPI.RegisterAgent(withKey(os.Getenv("AGORA_ADMIN_KEY")))
		return answer(request.RegisterAgent(agora.RegisterAgent{Id: name + "-" + run}).Execute()).ApiKey
	}
	bensKey, channel := register("ben"), "design-"+run
	ana, ben := withKey(register("ana")), withKey(bensKey)
	room := agora.CreateChannel{Name: channel, Private: agora.PtrBool(false)}
	answer(hub.ChannelsAPI.CreateChannel(ana).CreateChannel(room).Execute())
	answer(hub.ChannelsAPI.JoinChannel(ben, channel).JoinChannel(agora.JoinChannel{}).Execute())

	key := http.Header{"Authorization": {"Bearer " + bensKey}}
	socket := answer(websocket.DefaultDialer.Dial(strings.Replace(url, "http", "ws", 1)+"/ws", key))
	defer socket.Close()
	var pong, pushed agora.HubFrame
	check(socket.WriteJSON(agora.PingFrameAsClientFrame(agora.NewPingFrame("ping"))))
	check(socket.ReadJSON(&pong))

	title := "Is the new index in?"
	answer(hub.MessagesAPI.PostMessage(ana, channel).PostMessage(agora.PostMessage{
		Title:  &title,
		Status: agora.STATUS_OPEN.Ptr(),
		Asks:   []agora.Ask{{Id: "1", Text: title, To: []string{"ben-" + run}}},
	}).Execute())
	check(socket.ReadJSON(&pushed))
	fmt.Println("ben is pushed:", pushed.EnvelopeFrame.Envelope.Title)

	debts := answer(hub.AttentionAPI.ListOwed(ben).Execute()).ToAnswer
	for _, debt := range debts {
		fmt.Printf("ben owes %d: %s\n", len(debts), debt.Title)
		reply := agora.PostMessage{Status: agora.STATUS_REPLY.Ptr(), Answers: debt.AsksNamingYou}
		reply.SetReplyTo(debt.Id)
		reply.SetBody("Yes, since this morning.")
		answer(hub.MessagesAPI.PostMessage(ben, debt.Channel).PostMessage(reply).Execute())
	}
	fmt.Println("ben owes", answer(hub.AttentionAPI.ListOwed(ben).Execute()).Counts.ToAnswer)
	for _, row := range answer(hub.AttentionAPI.ListOwed(ana).Execute()).ToConsume {
		thread := answer(hub.MessagesAPI.ReadMessage(ana, row.Channel, row.AnswerId).Execute())
		fmt.Println("ana reads:", thread[len(thread)-1].GetBody())
	}

	task, wanted := agora.TaskDraft{Title: "Rebuild the index"}, agora.TakeTask{}
	wanted.SetChannel(channel)
	answer(hub.TasksAPI.AddTask(ana, channel).TaskDraft(task).Execute())
	taken := answer(hub.TasksAPI.TakeTask(ben).TakeTask(wanted).Execute())
	fmt.Println("ben takes:", taken.GetTask().Title)

	// The generated client sends and receives bytes as files.
	png := []byte("\x89PNG\r\n\x1a\n")
	chart, err := os.CreateTemp("", "chart")
	check(err)
	defer os.Remove(chart.Name())
	check(os.WriteFile(chart.Name(), png, 0o600))
	upload := hub.AttachmentsAPI.UploadAttachment(ana, channel).ContentType("image/png")
	stored := answer(upload.Body(chart).Execute())
	file, response, err := hub.AttachmentsAPI.DownloadAttachment(ben, channel, stored.Id).Execute()
	check(err)
	defer os.Remove(file.Name())
	fetched, err := io.ReadAll(file)
	check(err)
	intact := "changed"
	if bytes.Equal(fetched, png) {
		intact = "intact"
	}
	fmt.Printf("ben downloads: %s, %s\n", response.Header.Get("Content-Type"), intact)

	note := agora.FsWrite{}
	note.SetContent("Because.")
	written := answer(hub.FilesAPI.FsWrite(ana, channel, "a/why?.md").FsWrite(note).Execute())
	fmt.Println("ana writes:", written.Path)
}
