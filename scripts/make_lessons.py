"""Write the shipped lessons from their source in scripts/lessons. Run it with .venv's Python."""

from lessons import perceptron, regression, svm

from playground.files.lessons import SHIPPED_FOLDER, SUFFIX, save_lesson

LESSONS = {"perceptron": perceptron.LESSON, "regression": regression.LESSON, "svm": svm.LESSON}

if __name__ == "__main__":
    for key, lesson in LESSONS.items():
        save_lesson(lesson, SHIPPED_FOLDER / f"{key}{SUFFIX}")
