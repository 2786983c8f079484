pragma solidity ^0.4.24;

contract ModularTreasury {
    address public director;
    address public nominee;
    uint public runs;

    event Received(address from, uint value);
    event ModuleRun(address module);

    modifier onlyDirector {
        require(msg.sender == director);
        _;
    }

    constructor() public { director = msg.sender; }

    function () public payable {
        emit Received(msg.sender, msg.value);
    }

    function nominate(address who) public onlyDirector {
        nominee = who;
    }

    function accept() public {
        require(msg.sender == nominee);
        director = nominee;
        nominee = 0;
    }

    function grant(address to, uint value) public onlyDirector {
        to.transfer(value);
    }

    /* reports, batch payments etc. */
    function runModule(address module, bytes args) public onlyDirector {
        runs++;
        require(module.delegatecall(args));
        emit ModuleRun(module);
    }
}
