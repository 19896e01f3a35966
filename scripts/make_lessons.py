"""Write the shipped lessons from their source in scripts/lessons. Run it with .venv's Python."""

from dataclasses import replace

from lessons import perceptron, regression, svm

from playground.files.lessons import SHIPPED_FOLDER, SUFFIX, save_lesson
from playground.files.staging import WHOLE_WINDOW

LESSONS = {"perceptron": perceptron.LESSON, "regression": regression.LESSON, "svm": svm.LESSON}
LESSONS = {
    key: replace(lesson, slides=tuple(replace(s, staging=WHOLE_WINDOW) for s in lesson.slides))
    for key, lesson in LESSONS.items()
}

if __name__ == "__main__":
    for key, lesson in LESSONS.items():
        save_lesson(lesson, SHIPPED_FOLDER / f"{key}{SUFFIX}")
