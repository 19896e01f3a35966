"""Write the shipped lessons from their source in scripts/lessons. Run it with .venv's Python."""

from importlib import import_module

from playground.files.lessons import SHIPPED_FOLDER, SHIPPED_KEYS, SUFFIX, save_lesson

LESSONS = {key: import_module(f"lessons.{key}").LESSON for key in SHIPPED_KEYS}

if __name__ == "__main__":
    for key, lesson in LESSONS.items():
        save_lesson(lesson, SHIPPED_FOLDER / f"{key}{SUFFIX}")
