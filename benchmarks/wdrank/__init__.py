"""The experiments of the WD-Rank paper. Finished runs are kept, and a broken one resumes."""
