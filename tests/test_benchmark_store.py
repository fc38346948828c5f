import runpy
from itertools import count

from conftest import ROOT

Store = runpy.run_path(str(ROOT / "benchmarks" / "store.py"))["Store"]


def test_a_result_is_reused_only_for_the_same_code_data_and_settings(tmp_path):
    (code := tmp_path / "code").mkdir()
    (data := tmp_path / "data" / "set").mkdir(parents=True)
    runs = count()

    def result(*settings):
        store = Store(tmp_path / "cache", data.parent, [code])
        return store.get("label", lambda *settings: next(runs), *settings)

    kept = object()
    assert [result(0.1, kept), result(0.1, object()), result(0.2, kept)] == [0, 0, 1]
    (code / "ranker.py").write_text("RATE = 2")
    assert result(0.2, kept) == 2
    (data / "test.jsonl.gz").write_bytes(b"more")
    assert [result(0.2, kept), result(0.2, kept)] == [3, 3]
