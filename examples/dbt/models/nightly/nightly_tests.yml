# Written by dbt_encoders.write_dbt, which will not overwrite it once it is edited. Checksum: 8f92ccf100dd0d4c
models:
  - name: nightly_features
    data_tests:
      - nightly_has_each_row_once:
          name: nightly_is_whole
      - dbt_encoders.stable_values:
          name: nightly_is_stable
          arguments:
            spec: "{{ nightly_spec() }}"
            reference: ref('nightly_recent')
            period: "cut_off"
            max_psi: "{{ var('nightly_max_psi', 0.2) }}"
