"""The model core: data, settings, learners and their runs. It returns facts, not sentences."""
