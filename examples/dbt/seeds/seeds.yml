seeds:
  - name: example_users_train
    description: Owen Zhang's leave-one-out example, four training rows of one user.
  - name: example_users_test
    description: Two test rows of the same user.
  - name: example_users_expected
    description: What each of the six rows must get.
  - name: example_pinned
    description: >
      Rows on which engines tend to differ, each with the values it must get: hashes, look-alike levels, text order and
      the edges of a time window. tests/python/projects/test_examples.py works them out in plain Python.
