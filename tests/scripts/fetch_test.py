"""scripts/fetch-data against a local mirror of tiny files in the published layouts."""

import bz2
import functools
import hashlib
import http.server
import tempfile
import threading
import unittest
import zipfile
from pathlib import Path

from lib import fetch, idx


class RefusingPython(http.server.SimpleHTTPRequestHandler):
    def do_GET(self) -> None:
        if "Python" in self.headers["User-Agent"]:
            self.send_error(http.HTTPStatus.FORBIDDEN)
        else:
            super().do_GET()


class Mirror(unittest.TestCase):
    def setUp(self) -> None:
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.files, self.data = Path(scratch.name, "mirror"), Path(scratch.name, "data")
        self.files.mkdir()
        handler = functools.partial(RefusingPython, directory=self.files)
        server = http.server.HTTPServer(("127.0.0.1", 0), handler)
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        self.addCleanup(server.server_close)
        self.addCleanup(server.shutdown)
        self.url = f"http://127.0.0.1:{server.server_port}"

    def fetch(self, name: str) -> None:
        """Fetches one data set, trusting whatever the mirror holds."""
        downloads, lay_out = fetch.DATA_SETS[name]
        sums = [hashlib.md5((self.files / d.name).read_bytes()).hexdigest() for d in downloads]
        trusted = [d._replace(md5=md5) for d, md5 in zip(downloads, sums)]
        fetch.fetch({name: fetch.DataSet(trusted, lay_out)}, self.data, self.url)

    def fetched(self, stem: str) -> tuple[idx.Array, bytes]:
        images = idx.parse(idx.images_path(self.data / stem).read_bytes())
        return images, idx.parse(idx.labels_path(self.data / stem).read_bytes()).data

    def test_letters_come_upright_and_without_digits(self) -> None:
        with zipfile.ZipFile(self.files / "gzip.zip", "w") as archive:
            archive.writestr("gzip/emnist-byclass-test-images-idx3-ubyte.gz",
                             idx.encode(idx.Array((3, 2, 2), bytes(range(12)))))
            archive.writestr("gzip/emnist-byclass-test-labels-idx1-ubyte.gz",
                             idx.encode(idx.Array((3,), bytes([61, 9, 10]))))
        self.fetch("letters")
        upright = idx.Array((2, 2, 2), bytes([0, 2, 1, 3, 8, 10, 9, 11]))
        self.assertEqual(self.fetched("letters/letters"), (upright, bytes([51, 0])))

    def test_usps_becomes_idx(self) -> None:
        (self.files / "usps.bz2").write_bytes(bz2.compress(b"10 1:-1 3:1 256:0.5 \n1 1:1\n"))
        (self.files / "usps.t.bz2").write_bytes(bz2.compress(b"4 1:-1\n"))
        self.fetch("usps")
        images, labels = self.fetched("usps/train")
        self.assertEqual((images.shape, labels), ((2, 16, 16), bytes([9, 0])))
        self.assertEqual(images.data[:3] + images.data[255:257], bytes([0, 128, 255, 191, 255]))
        self.assertEqual(self.fetched("usps/t10k")[1], bytes([3]))

    def test_a_missing_or_altered_file_leaves_no_data_set(self) -> None:
        omniglot = {"omniglot": fetch.DATA_SETS["omniglot"]}
        with self.assertRaisesRegex(fetch.FetchError, "all_runs.zip.*404"):
            fetch.fetch(omniglot, self.data, self.url)
        (self.files / "all_runs.zip").write_bytes(b"<html>moved</html>")
        with self.assertRaisesRegex(fetch.FetchError, "all_runs.zip: its MD5"):
            fetch.fetch(omniglot, self.data, self.url)
        self.assertFalse((self.data / "omniglot").exists())
        self.assertEqual([path for path in self.data.rglob("*") if path.is_file()], [])
        for wanted in omniglot["omniglot"].downloads:
            (self.files / wanted.name).write_bytes(b"data")
        self.fetch("omniglot")
        self.assertTrue((self.data / "omniglot/all_runs.zip").exists())

    def test_the_other_sets_are_fetched_after_one_fails(self) -> None:
        (self.files / "there.gz").write_bytes(b"data")
        md5 = hashlib.md5(b"data").hexdigest()
        sets = {name: fetch.DataSet([fetch.Download("", f"{name}.gz", md5)], fetch.copy_files)
                for name in ("absent", "there", "gone")}
        with self.assertRaisesRegex(fetch.FetchError, "^absent: .*404.*\ngone: .*404"):
            fetch.fetch(sets, self.data, self.url)
        self.assertEqual((self.data / "there/there.gz").read_bytes(), b"data")
