// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC20 {
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

contract BountyBoard {
    struct Bounty { address sponsor; address token; uint256 balance; bool open; }

    Bounty[] public bounties;

    event Awarded(uint256 indexed id, address indexed hunter, uint256 amount);

    function create(address token) external returns (uint256) {
        require(token == address(0) || token.code.length > 0, "bad token");
        bounties.push(Bounty(msg.sender, token, 0, true));
        return bounties.length - 1;
    }

    function fundMany(uint256[] calldata ids, uint256[] calldata amounts) external payable {
        require(ids.length == amounts.length, "length mismatch");
        uint256 native;
        for (uint256 i; i < ids.length; i++) {
            Bounty storage b = bounties[ids[i]];
            require(b.open, "closed");
            if (b.token == address(0)) {
                native += amounts[i];
            } else {
                require(IERC20(b.token).transferFrom(msg.sender, address(this), amounts[i]), "transfer failed");
            }
            b.balance += amounts[i];
        }
        require(msg.value == native, "wrong value");
    }

    function award(uint256 id, address hunter, uint256 amount, bool last) external {
        Bounty storage b = bounties[id];
        require(msg.sender == b.sponsor && b.open, "not allowed");
        require(hunter != address(0), "zero address");
        b.balance -= amount;
        if (last && b.balance == 0) b.open = false;
        emit Awarded(id, hunter, amount);
        if (b.token == address(0)) {
            (bool ok,) = hunter.call{value: amount}("");
            require(ok, "send failed");
        } else {
            require(IERC20(b.token).transfer(hunter, amount), "transfer failed");
        }
    }
}
