"""A session's frames over a WebSocket."""

from typing import NamedTuple

from starlette.websockets import WebSocket, WebSocketDisconnect


class WebSocketTransport(NamedTuple):
    socket: WebSocket

    async def receive(self) -> bytes | str:
        message = await self.socket.receive()
        if message["type"] == "websocket.disconnect":
            raise ConnectionError
        frame: bytes | str = message["bytes"] if message.get("text") is None else message["text"]
        return frame

    async def send(self, frame: bytes | str) -> None:
        try:
            await self.socket.send(
                {"type": "websocket.send", "text" if isinstance(frame, str) else "bytes": frame}
            )
        except (WebSocketDisconnect, RuntimeError) as error:
            raise ConnectionError from error
