# The sixteen rules of the Data and Code Availability Standard 1.0 (doi:10.5281/zenodo.7436134), in our own words.
# An error under one of a rule's `findings` makes it not met. With none, it is met if it is `decided` and nothing
# warns, and is otherwise for a person. `subject` narrows the findings, and `run` stands for all that stops the run.
version: 1
rules:
  - {asks: A statement says how others can get the data, findings: [dcas-no-readme, dcas-readme-topic], subject: data-availability}
  - {asks: Raw data are public or excused, findings: [missing-input]}
  - {asks: Analysis data are included or can be rebuilt, findings: [missing-input, wrong-order], decided: if-clear}
  - {asks: Common software can read the data}
  - {asks: The variables are described}
  - {asks: Every data set is cited}
  - {asks: The code that prepares the data is included, findings: [dcas-no-code, missing-script]}
  - {asks: The code behind the results is included and whole, findings: [dcas-no-code, run, exhibit-without-code, dcas-readme-names-absent-file], decided: if-clear}
  - {asks: The code is in source form, findings: [dcas-no-code], decided: always}
  - {asks: 'For surveys and experiments, the instruments and the choice of subjects are given'}
  - {asks: Ethics approval is stated where it applies, findings: [dcas-personal-data]}
  - {asks: A pre-registration is cited where it applies}
  - {asks: 'A README gives the data statement, software, run time and steps', findings: [dcas-no-readme, dcas-readme-unread, dcas-readme-topic, dcas-readme-omits-package], decided: always}
  - {asks: The deposit is in an archive that the journal accepts}
  - {asks: A licence lets others replicate, findings: [no-licence]}
  - {asks: The README declares what is withheld, findings: [missing-input], decided: if-clear}
