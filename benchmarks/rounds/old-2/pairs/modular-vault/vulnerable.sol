pragma solidity ^0.4.24;

contract ModularVault {
    address public owner;
    mapping (address => bool) public installed;
    bytes32 public lastReport;

    event ModuleChanged(address module, bool on);

    modifier onlyOwner() { require(msg.sender == owner); _; }

    constructor() public { owner = msg.sender; }
    function() public payable {}

    function setModule(address module, bool on) external onlyOwner {
        installed[module] = on;
        emit ModuleChanged(module, on);
    }

    function run(address module, bytes data) external onlyOwner {
        require(installed[module]);
        require(module.delegatecall(data));
    }

    // used by the dashboard
    function query(address module) external returns (bytes32) {
        require(module.delegatecall(bytes4(keccak256("report()"))));
        return lastReport;
    }

    function withdraw(uint amount) external onlyOwner {
        owner.transfer(amount);
    }
}
