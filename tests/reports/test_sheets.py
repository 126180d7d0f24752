import csv
import io
from dataclasses import replace
from xml.etree import ElementTree

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from propjudge.reports.sheets import grade_sheet, junit


def rows(result):
    text = grade_sheet(result).encode().decode("utf-8-sig")
    return {row["submission"]: row for row in csv.DictReader(io.StringIO(text, newline=""))}


def test_the_grade_sheet_has_a_row_for_each_submission(examples):
    sheet = rows(examples["class"])
    verdicts = ["WA", "WA", "RTE", "AC", "CE", "WA", "judge error", "not judged"]
    assert [row["verdict"] for row in sheet.values()] == verdicts
    assert sheet["my dir/背包 (1).cpp"]["group"] == "1"
    assert sheet["frank.cpp"]["message"] == "frank.cpp:5:5: error: expected ';'"
    tested = rows(examples["tested"])["erin.cpp"]
    assert (tested["tests_passed"], tested["tests_total"]) == ("5", "8")


def test_the_grade_sheet_tells_excel_its_encoding(examples):
    assert grade_sheet(examples["class"]).encode().startswith(b"\xef\xbb\xbfsubmission,")


@pytest.mark.parametrize("delimiter", ",;")
@pytest.mark.parametrize(
    "text",
    ["=1+1", "+1", "-1", "@SUM(A1)", " =1", "\t=1", "\r=1", "a\n=1", 'a",=1', "a;=1", 'a;"=1'],
)
def test_no_cell_is_a_formula(hostile, text, delimiter):
    sheet = list(csv.reader(grade_sheet(hostile(text)).splitlines(), delimiter=delimiter))
    assert len(sheet) == 3
    assert [c for row in sheet for c in row if c.lstrip().startswith(tuple("=+-@"))] == []


def test_junit_tells_failures_from_errors_and_skips(examples):
    suite = ElementTree.fromstring(junit(examples["class"])).find("testsuite")
    outcomes = {case.get("name"): [child.tag for child in case] for case in suite}
    assert outcomes["dave.cpp"] == []
    assert outcomes["frank.cpp"] == ["failure"]
    assert outcomes["grace.rs"] == ["error"]
    assert outcomes["heidi.c"] == ["skipped"]
    assert [suite.get(key) for key in ("tests", "failures", "errors", "skipped")] == list("9521")
    assert "Input:\n5 9\n" in suite.find("testcase/failure").text


@pytest.mark.parametrize("fault", [{"complete": False}, {"error": "the reference crashed"}])
def test_junit_is_not_green_after_a_broken_run(examples, fault):
    assert ElementTree.fromstring(junit(examples["pass"])).get("errors") == "0"
    assert ElementTree.fromstring(junit(replace(examples["pass"], **fault))).get("errors") == "1"


@given(text=st.text(st.characters(), min_size=1))
@example(text="]]>\x00\x0b\ufffe\uffff\ud800\udcff&")
def test_junit_is_well_formed_whatever_the_text(hostile, text):
    assert ElementTree.fromstring(junit(hostile(text)).encode()).get("tests") == "3"
