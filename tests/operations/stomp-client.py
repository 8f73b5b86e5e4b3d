"""Talks to the broker with stomp.py, and prints each frame that it hears as a line of JSON.

Usage: stomp-client.py PORT TOKEN VERSION
"""
import json
import sys
import threading

import stomp

port, token, version = sys.argv[1:]
connection = {"1.1": stomp.Connection11, "1.2": stomp.Connection12}[version]([("127.0.0.1", int(port))])
ended = threading.Event()


def report(frame):
    print(json.dumps({"command": frame.cmd, "headers": frame.headers, "body": frame.body}), flush=True)


class Listener(stomp.ConnectionListener):
    def on_connected(self, frame):
        report(frame)
        connection.subscribe("/topic/dict", id="a:b", ack="client", receipt="subscribed")

    def on_message(self, frame):
        report(frame)
        connection.ack(frame.headers["ack"], receipt="acknowledged")

    def on_receipt(self, frame):
        report(frame)
        if frame.headers["receipt-id"] == "acknowledged":
            connection.send("/topic/dict", "not allowed", receipt="sent")

    def on_error(self, frame):
        report(frame)
        ended.set()


connection.set_listener("", Listener())
connection.connect(headers={"Authorization": f"Bearer {token}"})
sys.exit(0 if ended.wait(60) else "The broker never refused")
