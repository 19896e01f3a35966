"""Hyperplane Playground: step through the perceptron, regression and the SVM."""
