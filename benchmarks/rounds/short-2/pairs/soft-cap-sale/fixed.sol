// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC20 {
    function balanceOf(address account) external view returns (uint256);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

contract SoftCapSale {
    IERC20 public immutable token;
    address public immutable project;
    uint256 public immutable softCap;
    uint256 public immutable supply;
    uint256 public endsAt;
    uint256 public raised;
    uint256 public proceeds;
    bool public finalized;
    mapping(address => uint256) public contributed;

    constructor(IERC20 token_, uint256 softCap_, uint256 supply_) {
        require(softCap_ > 0, "cap");
        token = token_;
        project = msg.sender;
        softCap = softCap_;
        supply = supply_;
    }

    function start() external {
        require(msg.sender == project && endsAt == 0, "not allowed");
        endsAt = block.timestamp + 7 days;
        require(token.transferFrom(msg.sender, address(this), supply), "transfer");
    }

    function contribute() external payable {
        require(block.timestamp < endsAt, "closed");
        contributed[msg.sender] += msg.value;
        raised += msg.value;
    }

    function finalize() external {
        require(endsAt != 0 && block.timestamp >= endsAt && !finalized, "not ready");
        finalized = true;
        if (raised < softCap) {
            require(token.transfer(project, supply), "transfer");
        } else {
            require(address(this).balance >= raised, "accounts");
            proceeds = raised;
        }
    }

    function claim() external {
        require(finalized, "not final");
        uint256 amount = contributed[msg.sender];
        contributed[msg.sender] = 0;
        if (raised < softCap) _send(msg.sender, amount);
        else require(token.transfer(msg.sender, (supply * amount) / raised), "transfer");
    }

    function collect() external {
        require(msg.sender == project, "not project");
        uint256 amount = proceeds;
        proceeds = 0;
        _send(project, amount);
    }

    function _send(address to, uint256 amount) private {
        (bool ok,) = to.call{value: amount}("");
        require(ok, "send");
    }
}
