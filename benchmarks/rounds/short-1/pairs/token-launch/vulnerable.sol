// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC20 {
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
    function balanceOf(address account) external view returns (uint256);
}

contract TokenLaunch {
    IERC20 public immutable saleToken;
    IERC20 public immutable payment;
    address public immutable project;
    uint256 public immutable goal;
    uint256 public supply;
    uint256 public end;
    uint256 public raised;
    bool public finalized;
    mapping(address => uint256) public contributed;

    constructor(IERC20 saleToken_, IERC20 payment_, uint256 goal_) {
        require(saleToken_ != payment_ && goal_ > 0, "config");
        (saleToken, payment, goal, project) = (saleToken_, payment_, goal_, msg.sender);
    }

    function start(uint256 supply_) external {
        require(msg.sender == project && end == 0 && supply_ > 0, "start");
        supply = supply_;
        end = block.timestamp + 7 days;
        require(saleToken.transferFrom(msg.sender, address(this), supply_), "transfer");
    }

    function contribute(uint256 amount) external {
        require(block.timestamp < end, "closed");
        contributed[msg.sender] += amount;
        raised += amount;
        require(payment.transferFrom(msg.sender, address(this), amount), "transfer");
    }

    function finalize() external {
        require(end != 0 && block.timestamp >= end && !finalized, "state");
        finalized = true;
        if (raised >= goal) {
            require(payment.balanceOf(address(this)) == raised, "balance");
            require(payment.transfer(project, raised), "transfer");
        } else {
            require(saleToken.transfer(project, supply), "transfer");
        }
    }

    function claim() external {
        require(finalized, "state");
        uint256 amount = contributed[msg.sender];
        contributed[msg.sender] = 0;
        if (raised >= goal) require(saleToken.transfer(msg.sender, amount * supply / raised), "transfer");
        else require(payment.transfer(msg.sender, amount), "transfer");
    }
}
