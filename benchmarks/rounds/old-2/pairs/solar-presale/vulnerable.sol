pragma solidity ^0.4.24;

contract SolarPresale {
    address public project;
    uint public goal;
    uint public deadline;
    uint public raised;
    uint public stage; // 0 open, 1 funded, 2 refunding
    mapping (address => uint) public paidIn;

    constructor(uint goalInEther, uint numDays) public {
        project = msg.sender;
        goal = goalInEther * 1 ether;
        deadline = now + numDays * 1 days;
    }

    function() public payable {
        require(now < deadline);
        paidIn[msg.sender] += msg.value;
        raised += msg.value;
    }

    function settle() public {
        require(stage == 0 && now >= deadline);
        assert(address(this).balance == raised);
        stage = raised >= goal ? 1 : 2;
    }

    function payout() public {
        require(stage == 1 && msg.sender == project);
        project.transfer(address(this).balance);
    }

    function refund() public {
        require(stage == 2);
        uint v = paidIn[msg.sender];
        paidIn[msg.sender] = 0;
        msg.sender.transfer(v);
    }
}
