module example

go 1.23

require (
	github.com/gorilla/websocket v1.5.0
	gopkg.in/validator.v2 v2.0.1
)
