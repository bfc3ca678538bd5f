<bulletml>
  <action label="top"><actionRef label="stream"><param>0.2</param><param>3</param></actionRef></action>
  <action label="stream">
    <repeat>
      <times>20</times>
      <action><fire><direction type="sequence">9</direction><speed>$1</speed><bullet/></fire><wait>11</wait></action>
      <action><fire><speed>$2 +</speed><bullet/></fire></action>
      <actionRef label="missing"/>
    </repeat>
  </action>
</bulletml>
