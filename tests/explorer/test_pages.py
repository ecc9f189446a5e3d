"""Lab sheets followed in a real browser. Their digits must be the command line's."""

import re
import shlex
import sqlite3
import subprocess
import sys

import pytest
from served import Student, chromium, figures, served

import wekalike as wk

PLUGIN = '''
import os
import time
import wekalike as wk


class Trouble(wk.Classifier, name="lab.Trouble"):
    """Fails as it is told to."""

    failure_kind: str = wk.option("-K", "How.", default="slip", choices=["slip", "crash", "hang"])

    def build(self, data):
        if self.failure_kind == "crash":
            os._exit(3)
        time.sleep(600 * (self.failure_kind == "hang"))
        raise ZeroDivisionError("no luck")


@wk.hookimpl
def wekalike_schemes():
    return [Trouble]
'''


@pytest.fixture(scope="module")
def browser():
    with chromium() as launched:
        yield launched


@pytest.fixture(scope="module")
def lab(browser, tmp_path_factory):
    folder = tmp_path_factory.mktemp("lab")
    (folder / "trouble.py").write_text(PLUGIN)
    with served(folder / "work", "--plugin", folder / "trouble.py") as address:
        page = browser.new_page(viewport={"width": 1280, "height": 720})
        page.goto(address)
        yield Student(page)


@pytest.fixture
def student(lab):
    lab.page.reload()
    lab.tab("Preprocess")
    yield lab
    assert lab.errors == []


def open_example(student, name, tab=None):
    student.example(name)
    student.page.locator(".data-name", has_text=name).wait_for()
    if tab:
        student.tab(tab)


def test_preprocess(student, tmp_path):
    open_example(student, "weather.numeric")
    student.press("Show temperature")
    for figure in ("73.571", "6.572", "10 (71%)"):  # As in Witten and Frank's book.
        student.sees(figure)
    student.picture("Histogram of temperature")
    student.press("Visualize All")
    student.picture("Histogram of windy")
    student.close("Close")

    student.tick("Tick humidity")
    student.press("Remove")
    student.page.get_by_role("button", name="Show humidity").wait_for(state="hidden")
    student.press("Undo")
    student.press("Show humidity")

    student.press("Edit…")
    cell = student.page.get_by_role("gridcell", name="85", exact=True).first
    cell.dblclick()
    student.page.keyboard.press("ControlOrMeta+a")
    student.page.keyboard.type("12.5\n")
    student.close("OK")
    student.page.locator(".data-name", has_text="weather-").wait_for()
    student.press("Save…")
    student.field("File name").wait_for()
    saved = student.download(lambda: student.close("Save")).rename(tmp_path / "saved.arff")
    assert wk.read(saved).column(1)[:2].tolist() == [12.5, 80]


def test_a_database_and_a_generator(student, tmp_path):
    with sqlite3.connect(tmp_path / "shop.db") as database:
        database.executescript("CREATE TABLE t (price REAL); INSERT INTO t VALUES (3), (4.5);")
    student.press("Open DB…")
    student.type("URL", f"jdbc:sqlite:{tmp_path / 'shop.db'}")
    student.type("Query", "SELECT * FROM t")
    student.close("Execute")
    student.press("Show price")
    student.sees("3.75")
    student.press("Generate…")
    student.type("Generator", "Agrawal -n 37")
    student.close("Generate")
    student.press("Show salary")


def test_a_bad_file_is_explained_and_names_stay_text(student, tmp_path):
    (bad := tmp_path / "bad.arff").write_text("@relation r\n@attribute a numeric\n@data\n1\nx\n")
    student.upload("Open file…", bad)
    student.sees("bad.arff, line 5")
    name = "<img src=x onerror=window.ran=1>{{7*7}}"
    (odd := tmp_path / "odd.csv").write_text(f"{name},c\n" + f"1,{name}\n9,b\n" * 10)
    student.upload("Open file…", odd)
    student.press(f"Show {name}")
    student.picture("Histogram").hover()
    student.tab("Classify")
    student.type("Classifier", "J48")
    student.start()
    assert f"{name} <= 1" in student.text()
    student.tab("Tree")
    student.picture("The tree").get_by_text("<img").first.hover()
    student.tab("Threshold")
    student.sees("Total cost")
    assert student.page.evaluate("window.ran") is None
    assert student.page.locator("img[src=x]").count() == 0


def test_choosing_a_scheme(student):
    open_example(student, "cpu", "Classify")
    student.press("Choose Classifier")
    student.type("Search", "J48")
    student.sees("It cannot handle the numeric class")
    student.page.keyboard.press("Enter")
    student.page.get_by_role("dialog").wait_for(state="hidden")
    student.press("Options of Classifier")
    student.type("minNumObj", "7")
    student.holds("Option string", "J48 -C 0.25 -M 7")
    student.type("Option string", "weka.classifiers.trees.J48 -U -M 3")
    student.holds("minNumObj", "3")
    student.close("OK")
    student.holds("Classifier", "J48 -U -M 3")

    student.type("Classifier", "Bagging -W J48")
    student.press("Options of Classifier")
    student.press("Options of classifier")
    student.type("confidenceFactor", "0.1")
    student.close("OK")
    student.holds("classifier", "J48 -C 0.1 -M 2")
    student.close("OK")
    student.holds("Classifier", re.compile("-W weka.classifiers.trees.J48 -- -C 0.1 -M 2$"))


def test_a_filtered_result_is_reproduced_by_its_commands_and_its_python(student, cli):
    open_example(student, "diabetes")
    student.type("Filter", "unsupervised.attribute.Discretize -B 4")
    student.press("Apply")
    student.page.locator(".data-name", has_text="diabetes-").wait_for()
    student.tab("Classify")
    student.type("Classifier", "NaiveBayes")
    student.tick("Percentage split", "radio")
    student.start()
    shown = student.text()
    assert "Test mode:    split 66.0% train, remainder test" in shown
    assert "=== Evaluation on test split ===" in shown
    for command in student.text("Command line").splitlines():
        printed = cli("", *shlex.split(command)[1:-2]).out  # All but the --plugin.
    assert figures(printed) == figures(shown)
    script = [sys.executable, "-c", student.text("Python")]
    assert figures(subprocess.check_output(script, text=True)) == figures(shown)
    student.tick("Cross-validation", "radio")


def test_classify(student, cli):
    open_example(student, "iris", "Classify")
    student.type("Classifier", "J48")
    student.start()
    assert figures(student.text()) == figures(cli("J48 -t iris").out)
    student.from_menu("Visualize tree")
    student.picture("The tree").get_by_text("Iris-virginica (46.0/1.0)").wait_for()
    student.tab("Curves")
    student.pick("Positive class", "Iris-versicolor")
    student.sees(re.compile("ROC curve, area 0.95(1[5-9]|2[0-4])"))  # Weka prints 0.952.
    student.tab("Threshold")
    student.type("Cost of a false negative", "10")
    student.page.get_by_title("33", exact=True).wait_for()  # 3 false alarms and 3 misses.
    student.tab("Errors")
    student.picture("predicted class against class")

    saved = student.download(lambda: student.press("Save model")).rename("tree.model")
    count = student.page.locator(".result").count()
    student.upload("Load model…", saved)
    student.wait_for_results(count + 1)
    assert "petalwidth <= 0.6: Iris-setosa (50.0)" in student.text()
    student.example("iris", "Set the test set")
    student.sees("Supplied test set: iris")
    student.from_menu("Re-evaluate model on current test set")
    student.wait_for_results(count + 2)
    assert figures(student.text()) == figures(cli("J48 -l tree.model -T iris").out)
    student.tick("Cross-validation", "radio")

    student.page.get_by_role("checkbox", name="Compare J48").first.click()
    student.page.get_by_role("checkbox", name="Compare J48", checked=True).wait_for()
    student.tick("Compare tree on iris")
    student.sees("not all tested on the same data in the same way")
    report = student.download(lambda: student.press("Report")).read_text(encoding="utf-8")
    assert "wekalike weka.classifiers.trees.J48 -t iris" in report
    assert "Re-evaluation on test set" in report


def test_a_plugin_that_fails_crashes_or_hangs_loses_only_its_run(student):
    open_example(student, "iris", "Classify")
    student.type("Classifier", "Trouble")
    student.start()
    student.sees("ZeroDivisionError: no luck")
    student.press("Options of Classifier")
    student.pick("failureKind", "crash")
    student.holds("Option string", "Trouble -K crash")
    student.close("OK")
    student.start()
    student.sees("ended with status 3")
    student.type("Classifier", "Trouble -K hang")
    student.press("Start")
    student.sees("Building the model")
    student.press("Stop")
    student.sees("Trouble was stopped")


def test_cluster(student, cli, tmp_path):
    open_example(student, "iris", "Cluster")
    student.type("Clusterer", "SimpleKMeans -N 3")
    student.tick("Classes to clusters", "radio")
    student.pick("Ignore attributes", "sepalwidth")
    student.start()
    cli("Remove -R 2 -i iris -o fewer.arff")
    printed = cli("SimpleKMeans -N 3 -t fewer.arff -c last").out
    assert figures(student.text(), "Clustered Instances") == figures(printed, "Clustered Instances")
    student.tab("Assignments")
    student.press("Save assignments…")
    student.field("File name").wait_for()
    saved = wk.read(student.download(lambda: student.close("Save")).rename(tmp_path / "c.arff"))
    assert len(set(saved.class_codes[:50])) == 1
    student.tick("Percentage split", "radio")
    student.start()
    assert "split 66% train, remainder test" in student.text()


def test_associate_and_select(student, cli):
    open_example(student, "vote", "Associate")
    student.start()
    printed = cli("Apriori -t vote").out
    assert figures(student.text(), "Best rules") == figures(printed, "Best rules")
    student.tab("Rules")
    student.page.get_by_role("cell", name="219", exact=True).wait_for()
    student.tab("Picture")
    student.picture("Support and confidence")

    student.tab("Select attributes")
    student.type("Attribute Evaluator", "InfoGainAttributeEval")
    student.start()
    printed = cli("InfoGainAttributeEval -i vote").out
    assert figures(student.text(), "Ranked") == figures(printed, "Ranked")
    student.tab("Attributes")
    student.picture("Merit")


def test_visualize(student, tmp_path):
    (file := tmp_path / "three.csv").write_text("x,y,c\n0,0,a\n5,5,b\n10,10,a\n")
    student.upload("Open file…", file)
    student.press("Show y")
    student.tab("Visualize")
    student.picture("Plot matrix")
    student.tab("Scatter plot")
    place = student.picture("y against x").bounding_box()
    middle = place["x"] + place["width"] / 2, place["y"] + place["height"] / 2
    for across in range(0, 40, 5):  # The axes' labels push the middle row a little aside.
        for up in range(0, 30, 5):
            student.page.mouse.move(middle[0] + across, middle[1] - up)
    student.sees("Instance 2")
    student.tab("Decision boundary")
    student.start()
    student.picture("Decision boundary")


def test_rare_class(student, tmp_path):
    open_example(student, "paper/haberman", "Rare class")
    student.type("Base classifier", "NaiveBayes")
    student.type("Seconds", "20")
    student.start()
    student.picture("f1")
    saved = student.download(lambda: student.press("Save model"))
    assert wk.load(saved).header.names == wk.dataset("paper/haberman").header.names


def test_an_experiment_outlives_the_server_and_is_resumed(browser, cli, tmp_path):
    (tmp_path / "hold").touch()
    slow = PLUGIN.replace(
        'raise ZeroDivisionError("no luck")', "return wk.parse('ZeroR').build(data)"
    )
    slow = slow.replace(
        '(self.failure_kind == "hang")', f"os.path.exists({str(tmp_path / 'hold')!r})"
    )
    (plugin := tmp_path / "slow.py").write_text(slow)
    student = Student(browser.new_page())
    with served(tmp_path / "work", "iris", "--plugin", plugin) as address:
        student.page.goto(address)
        student.tab("Experimenter")
        student.press("Add current")
        for scheme in ("J48", "Trouble"):
            student.type("Algorithm", scheme)
            student.press("Add algorithm")
        student.type("Repetitions", "2")
        student.press("Run")
        student.sees(re.compile(r"Fold \d+ of 40"))
    (tmp_path / "hold").unlink()
    with served(tmp_path / "work", "--plugin", plugin) as address:
        student.page.goto(address)
        student.press("Resume")
        student.pick("Comparison field", "Kappa_statistic")
        student.pick("Test base", "Trouble")
        student.sees("worse than Trouble")
        student.press("Export")
        latex = student.download(student.page.get_by_role("menuitem", name="latex").click)
    line = "experiment iris -B J48 -B Trouble=ZeroR --runs 2"
    line += " --metric kappa --baseline 2 --format latex"
    assert figures(latex.read_text(), "iris")[:9] == figures(cli(line).out, "iris")[:9]


def test_every_control_has_a_name(student):
    open_example(student, "iris")
    tabs = (
        "Classify,Cluster,Associate,Select attributes,Visualize,Experimenter,Rare class,Preprocess"
    )
    for tab in tabs.split(","):
        student.tab(tab)
        student.page.wait_for_timeout(300)
        outline = student.page.locator("body").aria_snapshot()
        unnamed = r"- (button|textbox|spinbutton|checkbox|radio|combobox|slider|tab|img)(?! \")\b"
        assert not re.search(unnamed, outline), outline


def test_a_run_from_the_keyboard_alone(student):
    def reach(role, name, key="Tab"):
        control = student.page.get_by_role(role, name=name, exact=True).first
        control.wait_for()
        for _ in range(60):
            if control.evaluate("each => each === document.activeElement"):
                return
            keyboard.press(key)
        pytest.fail(f"{key} never reaches {name}")

    open_example(student, "iris")
    keyboard = student.page.keyboard
    reach("tab", "Preprocess")
    reach("tab", "Classify", "ArrowRight")
    keyboard.press("Enter")
    reach("button", "Choose Classifier")
    keyboard.press("Enter")
    reach("textbox", "Search")
    keyboard.type("OneR")
    student.page.get_by_role("dialog").get_by_text("J48", exact=True).wait_for(state="hidden")
    keyboard.press("Enter")
    student.holds("Classifier", "OneR -B 6")
    reach("button", "Start")
    keyboard.press("Enter")
    student.sees("92.00 %")  # Weka's figure for ten folds.
    reach("button", "More for this result")
    keyboard.press("Enter")
    reach("menuitem", "Visualize threshold curve")
    keyboard.press("Enter")
    student.picture("ROC curve")


def test_a_large_tree_opens_part_by_part(student):
    open_example(student, "credit-g", "Classify")
    student.type("Classifier", "J48")
    student.start()
    student.tab("Tree")
    student.sees("of 140 nodes")  # Weka's size of this tree.
    picture = student.picture("The tree")
    picture.get_by_text(re.compile(" …$")).first.click(force=True)
    picture.get_by_text("checking_status").wait_for(state="hidden")
    student.press("Back up")
    picture.get_by_text("checking_status").wait_for()
