#!/usr/bin/env python3
"""The most that a stream could carry on this machine: a server that does nothing but send.

It prints its port, then answers GET /BYTES with about that many prebuilt bytes, chunked.
"""

import socket

LINE = b'{"type":"move","step":"12345678","disk":1,"from":1,"to":3}\n'
BLOCK = LINE * (256 * 1024 // len(LINE))
CHUNK = b"%x\r\n%s\r\n" % (len(BLOCK), BLOCK)
HEAD = b"HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\nConnection: close\r\n\r\n"


def answer(client: socket.socket) -> None:
    size = int(client.recv(4096).split()[1].lstrip(b"/"))
    client.sendall(HEAD)
    for _ in range(size // len(BLOCK)):
        client.sendall(CHUNK)
    client.sendall(b"0\r\n\r\n")


def main() -> None:
    with socket.create_server(("127.0.0.1", 0)) as server:
        print(server.getsockname()[1], flush=True)
        while True:
            with server.accept()[0] as client:
                answer(client)


if __name__ == "__main__":
    main()
