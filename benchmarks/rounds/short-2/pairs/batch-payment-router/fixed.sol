// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC20 {
    function balanceOf(address account) external view returns (uint256);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

interface IWETH {
    function deposit() external payable;
    function transfer(address to, uint256 amount) external returns (bool);
}

contract BatchPaymentRouter {
    enum Kind { TOKEN, WRAP, PREPAID }

    struct Command {
        Kind kind;
        address token;
        address to;
        uint256 amount;
    }

    IWETH public immutable weth;
    mapping(address => uint256) public prepaid;

    constructor(IWETH weth_) {
        weth = weth_;
    }

    function topUp() external payable {
        prepaid[msg.sender] += msg.value;
    }

    function withdraw(uint256 amount) external {
        prepaid[msg.sender] -= amount;
        (bool ok,) = msg.sender.call{value: amount}("");
        require(ok, "send");
    }

    function execute(Command[] calldata commands) external payable {
        uint256 used;
        for (uint256 i; i < commands.length; i++) {
            Command calldata c = commands[i];
            if (c.kind == Kind.TOKEN) {
                require(IERC20(c.token).transferFrom(msg.sender, c.to, c.amount), "transfer");
            } else if (c.kind == Kind.WRAP) {
                require(used + c.amount <= msg.value, "value");
                used += c.amount;
                _wrap(c.to, c.amount);
            } else {
                prepaid[msg.sender] -= c.amount;
                _wrap(c.to, c.amount);
            }
        }
        if (msg.value > used) prepaid[msg.sender] += msg.value - used;
    }

    function _wrap(address to, uint256 amount) private {
        weth.deposit{value: amount}();
        require(weth.transfer(to, amount), "transfer");
    }
}
