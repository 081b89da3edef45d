"""The installed program in a real pseudo-terminal, read through a terminal emulator. Not on Windows."""

import os
import select
import subprocess
import sys
import time

import pyte

TRACKER = [sys.executable, "-m", "tracker"]


class Terminal:
    def __init__(self, command, size=(80, 24), env=None):
        import pty

        self._screen = pyte.Screen(*size)
        self._stream = pyte.ByteStream(self._screen)
        self._fd, child = pty.openpty()
        self._set_size(size)
        inherited = {name: value for name, value in os.environ.items() if name not in ("COLUMNS", "LINES")}
        env = inherited | {"TERM": "xterm-256color", "COLORTERM": "truecolor"} | (env or {})
        self.process = subprocess.Popen(command, stdin=child, stdout=child, stderr=child, env=env)
        os.close(child)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.kill()
        os.close(self._fd)

    def kill(self):
        self.process.kill()
        self.process.wait()

    def send(self, keys):
        os.write(self._fd, keys if isinstance(keys, bytes) else keys.encode())

    def resize(self, size):
        import signal

        self._screen.resize(size[1], size[0])
        self._set_size(size)
        self.process.send_signal(signal.SIGWINCH)

    def _set_size(self, size):
        import termios

        termios.tcsetwinsize(self._fd, (size[1], size[0]))

    @property
    def text(self):
        return "\n".join(self._screen.display)

    def read(self, seconds):
        """What arrives first within that time, not yet shown on the screen."""
        try:
            return os.read(self._fd, 1 << 16) if select.select([self._fd], [], [], seconds)[0] else b""
        except OSError:  # The program has ended.
            time.sleep(seconds)
            return b""

    def show(self, output):
        self._stream.feed(output)

    def wait_for(self, *texts, seconds=30):
        deadline = time.monotonic() + seconds
        while not all(text in self.text for text in texts):
            assert time.monotonic() < deadline, f"Never saw {texts}:\n{self.text}"
            self.show(self.read(0.05))

    def quit(self):
        self.send("\x11")
        deadline = time.monotonic() + 30
        while self.process.poll() is None and time.monotonic() < deadline:
            self.read(0.02)
        return self.process.returncode
