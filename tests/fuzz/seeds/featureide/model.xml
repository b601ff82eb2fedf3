<extendedFeatureModel><properties><graphics key="k"/></properties><struct>
<and abstract="true" name="R"><description>
 d</description><attribute name="p" type="double" unit="u" recursive="true"/>
<alt mandatory="true" name="A"><feature name="B"><attribute name="p" value="1.5E2"/></feature>
<or hidden="true" name="C"><feature name="D"/><feature name="E"/></or></alt></and></struct>
<constraints><rule><description>why</description><tags>t</tags><imp><not><var>B</var></not>
<eq><conj><var>C</var></conj><disj><var>D</var><var>E</var></disj></eq></imp></rule>
<rule><atmost1><var>B</var><var>D</var></atmost1></rule></constraints>
<comments><c>c</c></comments><featureOrder><feature name="B"/></featureOrder></extendedFeatureModel>
