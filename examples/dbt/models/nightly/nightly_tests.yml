# Written by dbt_encoders.write_dbt, which will not overwrite it once it is edited. Checksum: 72e9a1e29f082094
models:
  - name: nightly_features
    data_tests:
      - dbt_encoders.stable_values:
          name: nightly_is_stable
          arguments:
            spec: "{{ nightly_spec() }}"
            reference: ref('nightly_recent')
            period: "cut_off"
            max_psi: "{{ var('nightly_max_psi', 0.2) }}"
