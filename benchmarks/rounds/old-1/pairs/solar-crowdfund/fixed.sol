pragma solidity ^0.4.24;

contract SolarCrowdfund {
    enum Stage { Funding, Success, Failed }

    Stage public stage;
    address public beneficiary;
    uint public goal;
    uint public deadline;
    uint public raised;
    mapping (address => uint) public pledged;

    function SolarCrowdfund(uint goalInEther, uint durationInDays) public {
        beneficiary = msg.sender;
        goal = goalInEther * 1 ether;
        deadline = now + durationInDays * 1 days;
    }

    modifier at(Stage s) { require(stage == s); _; }

    function () public payable at(Stage.Funding) {
        require(now < deadline);
        pledged[msg.sender] += msg.value;
        raised += msg.value;
    }

    function finalize() public at(Stage.Funding) {
        require(now >= deadline);
        assert(this.balance >= raised);
        stage = raised >= goal ? Stage.Success : Stage.Failed;
    }

    function payout() public at(Stage.Success) {
        require(msg.sender == beneficiary);
        beneficiary.transfer(this.balance);
    }

    function refund() public at(Stage.Failed) {
        uint amount = pledged[msg.sender];
        pledged[msg.sender] = 0;
        msg.sender.transfer(amount);
    }
}
