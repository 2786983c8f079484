// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

contract RoyaltySplit {
    address public controller;
    address[] public payees;
    uint256[] public weights;
    uint256 public totalCredited;
    mapping(address => uint256) public credit;
    uint256 private entered = 1;

    modifier nonReentrant() {
        require(entered == 1, "reentrant");
        entered = 2;
        _;
        entered = 1;
    }

    event Configured(address[] payees, uint256[] weights);
    event Distributed(uint256 amount);

    receive() external payable {}

    /// A zero controller makes the split immutable.
    function initialize(address c, address[] calldata p, uint256[] calldata w) external {
        require(payees.length == 0, "initialized");
        controller = c;
        _configure(p, w);
    }

    function update(address[] calldata p, uint256[] calldata w) external {
        require(msg.sender == controller, "not controller");
        distribute();
        _configure(p, w);
    }

    function setController(address next) external {
        require(msg.sender == controller, "not controller");
        controller = next;
    }

    function distribute() public nonReentrant {
        uint256 amount = address(this).balance - totalCredited;
        for (uint256 i; i < payees.length; i++) {
            uint256 part = (amount * weights[i]) / 10000;
            credit[payees[i]] += part;
            totalCredited += part;
        }
        emit Distributed(amount);
    }

    function withdraw(address to) external nonReentrant {
        uint256 amount = credit[msg.sender];
        credit[msg.sender] = 0;
        totalCredited -= amount;
        _sendEth(to, amount);
    }

    function _configure(address[] calldata p, uint256[] calldata w) internal {
        require(p.length == w.length && p.length <= 50, "bad length");
        uint256 sum;
        for (uint256 i; i < p.length; i++) {
            require(p[i] != address(0), "zero address");
            sum += w[i];
        }
        require(sum == 10000, "bad weights");
        payees = p;
        weights = w;
        emit Configured(p, w);
    }

    function _sendEth(address to, uint256 amount) internal {
        (bool ok, ) = to.call{value: amount}("");
        require(ok, "send failed");
    }
}

contract RoyaltySplitFactory {
    event Created(address indexed split, address indexed creator);

    function create(
        address controller,
        address[] calldata payees,
        uint256[] calldata weights
    ) external returns (RoyaltySplit split) {
        split = new RoyaltySplit();
        split.initialize(controller, payees, weights);
        emit Created(address(split), msg.sender);
    }
}
