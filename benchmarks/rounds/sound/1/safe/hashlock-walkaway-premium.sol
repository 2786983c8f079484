// SPDX-License-Identifier: MIT
// Hash-locked ether for cross-chain swaps. The taker posts a 2% premium to activate the lock,
// and forfeits it to the maker by letting the swap time out.

pragma solidity ^0.8.20;

contract HashlockWalkawayPremium {
    struct Swap { address maker; address taker; uint256 amount; uint256 premium; bytes32 digest; uint256 expiry; }
    Swap[] public swaps;
    mapping(address => uint256) public owed;

    event Completed(uint256 indexed id, bytes32 secret);

    function offer(address taker, bytes32 digest, uint256 term) external payable returns (uint256) {
        require(taker != address(0) && msg.value >= 50, "bad offer");
        require(term >= 12 hours && term <= 14 days, "bad term");
        swaps.push(Swap(msg.sender, taker, msg.value, 0, digest, block.timestamp + term));
        return swaps.length - 1;
    }

    function activate(uint256 id) external payable {
        Swap storage s = swaps[id];
        require(msg.sender == s.taker && s.premium == 0 && block.timestamp + 6 hours < s.expiry, "cannot activate");
        require(msg.value == s.amount / 50, "wrong premium");
        s.premium = msg.value;
    }

    // Anyone may relay the secret; the money always goes to the taker.
    function complete(uint256 id, bytes32 secret) external {
        Swap memory s = swaps[id];
        require(s.premium > 0 && block.timestamp < s.expiry, "not active");
        require(sha256(abi.encodePacked(secret)) == s.digest, "wrong secret");
        delete swaps[id];
        owed[s.taker] += s.amount + s.premium;
        emit Completed(id, secret);
    }

    function timeOut(uint256 id) external {
        Swap memory s = swaps[id];
        require(s.amount > 0 && block.timestamp >= s.expiry, "not expired");
        delete swaps[id];
        owed[s.maker] += s.amount + s.premium;
    }

    function withdraw(address payable to) external {
        uint256 amount = owed[msg.sender];
        require(amount > 0 && to != address(0), "bad withdrawal");
        owed[msg.sender] = 0;
        (bool ok, ) = to.call{value: amount}("");
        require(ok, "send failed");
    }
}
