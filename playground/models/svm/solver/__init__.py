"""The exact solver of the SVM's dual problem. `exact` leads, and the other files serve it."""
